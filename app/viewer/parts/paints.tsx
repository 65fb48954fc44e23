import { tint } from '../model/stations.ts';
import { milliseconds, visible } from '../model/text.ts';
import type { Timeline } from '../model/timeline.ts';
import { Panel } from './panel.tsx';
import { useReveal } from './reveal.ts';

/** Paints drawn on either side of the latest. */
const REACH = 60;

interface Props {
  timeline: Timeline;
  index: number;
  onJump(moment: number): void;
}

export function Paints({ timeline: { paints }, index, onJump }: Props) {
  const latest = paints.findLastIndex(({ moment }) => moment <= index);
  const box = useReveal<HTMLOListElement>([latest]);
  const from = Math.max(0, latest - REACH);
  return (
    <Panel name="paints" title="Paints">
      <ol ref={box} style={tint('render')}>
        {paints.slice(from, latest + REACH).map(({ changes, time, moment }, offset) => (
          <li key={moment} data-reveal={from + offset === latest || undefined}>
            <button type="button" class={moment > index ? 'paint ahead' : 'paint'} onClick={() => onJump(moment)}>
              <strong>{milliseconds(time)}</strong>
              <code>
                {changes
                  .slice(0, 3)
                  .map((change) => visible(change))
                  .join('\n') || 'no change'}
              </code>
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
