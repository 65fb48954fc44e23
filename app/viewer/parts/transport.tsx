import { useEffect, useMemo, useState } from 'preact/hooks';
import { errorMoments, type Moment, nearestCallback, type Timeline } from '../model/timeline.ts';
import { IconButton } from './icon.tsx';
import { useKeys } from './keys.ts';

const PACE_MS = 1100;
const SPEEDS = [0.5, 1, 2, 4, 16];
const MOST_STRIPES = 240;

/** The whole run as stripes in the colours of its phases. */
function stripes(moments: Moment[]): string {
  const total = Math.min(moments.length, MOST_STRIPES);
  const stops = Array.from({ length: total }, (_, stripe) => {
    const { station } = moments[Math.floor((stripe * moments.length) / total)];
    const edge = (offset: number) => `${Math.max(0, (100 * (stripe + offset)) / Math.max(total - 1, 1))}%`;
    return `var(--station-${station}) ${edge(-0.5)} ${edge(0.5)}`;
  });
  return `linear-gradient(to right, ${stops})`;
}

interface Props {
  timeline: Timeline;
  index: number;
  /** The moment at which this run leaves the one that it is held against. */
  fork: number | undefined;
  playing: boolean;
  onPlay(playing: boolean): void;
  onJump(moment: number): void;
}

export function Transport({ timeline, index, fork, playing, onPlay, onJump }: Props) {
  const [speed, setSpeed] = useState(1);
  const { moments, trace } = timeline;
  const last = moments.length - 1;
  const track = useMemo(() => stripes(moments), [moments]);
  const errors = useMemo(() => errorMoments(timeline), [timeline]);

  useEffect(() => {
    if (!playing) return;
    if (index === last) return onPlay(false);
    const timer = setTimeout(() => onJump(index + 1), PACE_MS / speed);
    return () => clearTimeout(timer);
  }, [playing, index, last, speed, timeline]);

  const go = (moment: number) => {
    onPlay(false);
    onJump(Math.max(0, Math.min(last, moment)));
  };
  const forward = () => go(index + 1);
  const back = () => go(index - 1);
  const nextCallback = () => go(nearestCallback(timeline, index, 1));
  const previousCallback = () => go(nearestCallback(timeline, index, -1));
  const nextError = () => errors.length > 0 && go(errors.find((moment) => moment > index) ?? errors[0]);
  const toggle = () => {
    if (!playing && index === last) onJump(0);
    onPlay(!playing);
  };
  useKeys({
    ArrowRight: forward,
    ArrowLeft: back,
    PageDown: forward,
    PageUp: back,
    'Shift+ArrowRight': nextCallback,
    'Shift+ArrowLeft': previousCallback,
    Home: () => go(0),
    End: () => go(last),
    e: nextError,
    ' ': toggle,
  });

  const { step, part } = moments[index];
  const begun = Math.min(part < 0 ? step : step + 1, trace.steps.length);
  const progress = `Step ${begun.toLocaleString('en')} of ${trace.steps.length.toLocaleString('en')}`;
  return (
    <section class="transport" aria-label="Controls">
      <div class="buttons">
        <IconButton icon="restart" label="Go to the start" onClick={() => go(0)} />
        <IconButton icon="previousCallback" label="Previous callback" onClick={previousCallback} />
        <IconButton icon="back" label="Step back" onClick={back} />
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          class="primary"
          onClick={toggle}
        />
        <IconButton icon="forward" label="Step forward" onClick={forward} />
        <IconButton icon="nextCallback" label="Next callback" onClick={nextCallback} />
        {errors.length > 0 && <IconButton icon="error" label="Next error" class="to-error" onClick={nextError} />}
      </div>
      <div class="scrubber" style={{ '--track': track }}>
        {fork !== undefined && (
          <span class="fork-mark" style={{ '--at': fork / Math.max(last, 1) }}>
            fork
          </span>
        )}
        <input
          type="range"
          aria-label="Position in the run"
          aria-valuetext={progress}
          min={0}
          max={last}
          value={index}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span class="progress">{progress}</span>
      <select aria-label="Speed" value={speed} onChange={(event) => setSpeed(Number(event.currentTarget.value))}>
        {SPEEDS.map((factor) => (
          <option key={factor} value={factor}>
            {factor}×
          </option>
        ))}
      </select>
    </section>
  );
}
