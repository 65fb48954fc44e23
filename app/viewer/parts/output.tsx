import { useMemo } from 'preact/hooks';
import { tint } from '../model/stations.ts';
import { useStored } from '../model/stored.ts';
import { count, milliseconds, visible } from '../model/text.ts';
import type { Timeline } from '../model/timeline.ts';
import { Panel, Switch } from './panel.tsx';
import { useReveal } from './reveal.ts';

/** Lines drawn on either side of the one that matters, which keeps a long output quick. */
const REACH = 60;

/** The output of one of several runs that are shown side by side. */
export interface Column {
  label: string;
  lines: string[];
  /** The first line, from 0, at which it differs from the run that it is held against. */
  fork: number | undefined;
  /** Shown in place of its lines. */
  remark?: string;
  /** Switches to that run. Absent for the run that is being stepped through. */
  onPick?(line: number): void;
}

interface Row {
  text: string;
  class: string;
  style?: Record<string, string>;
  onClick(): void;
}

interface LinesProps {
  length: number;
  focus: number;
  row(index: number): Row;
}

function Lines({ length, focus, row }: LinesProps) {
  const box = useReveal<HTMLOListElement>([focus, length]);
  const from = Math.max(0, focus - REACH);
  const to = Math.min(length, Math.max(focus, 0) + REACH);
  const skipTo = (index: number, amount: number, where: string) => (
    <li>
      <button type="button" class="line more" onClick={row(index).onClick}>
        {count(amount, `${where} line`)}
      </button>
    </li>
  );
  return (
    <ol class="lines" ref={box}>
      {from > 0 && skipTo(from - 1, from, 'earlier')}
      {Array.from({ length: to - from }, (_, offset) => {
        const { text, ...rest } = row(from + offset);
        return (
          <li key={from + offset} data-reveal={from + offset === Math.max(focus, 0) || undefined}>
            <button type="button" aria-label={text.trim() ? undefined : 'Empty line'} {...rest}>
              {visible(text)}
            </button>
          </li>
        );
      })}
      {to < length && skipTo(to, length - to, 'later')}
    </ol>
  );
}

interface Props {
  timeline: Timeline;
  index: number;
  onJump(moment: number): void;
}

function LiveLines({ timeline, index, onJump, fork, ahead }: Props & { fork: number | undefined; ahead: boolean }) {
  const { output, moments } = timeline;
  const forkLine = useMemo(() => output.filter(({ stream }) => stream === 'stdout')[fork ?? -1], [output, fork]);
  const latest = output.findLastIndex(({ moment }) => moment <= index);
  const row = (number: number): Row => {
    const line = output[number];
    const when = line.moment === index ? 'now' : line.moment < index ? 'printed' : 'ahead';
    return {
      text: line.text,
      class: `line ${line.stream} ${when}${line === forkLine ? ' fork' : ''}`,
      style: tint(moments[line.moment].station),
      onClick: () => onJump(line.moment),
    };
  };
  if (output.length === 0) return <p class="remark">This run prints nothing.</p>;
  return <Lines length={ahead ? output.length : latest + 1} focus={latest} row={row} />;
}

function OtherLines({ lines, fork, remark, onPick }: Column) {
  if (remark) return <p class="remark">{visible(remark)}</p>;
  const row = (number: number): Row => ({
    text: lines[number],
    class: number === fork ? 'line other fork' : 'line other',
    onClick: () => onPick?.(number),
  });
  return <Lines length={lines.length} focus={Math.min(fork ?? 0, lines.length)} row={row} />;
}

export function Output({ columns, ...props }: Props & { columns: Column[] }) {
  const [ahead, setAhead] = useStored('output-ahead', true);
  const shown = ahead ? columns : columns.filter((column) => !column.onPick);
  return (
    <Panel name="output" title="Console" tools={<Switch label="Look ahead" checked={ahead} onChange={setAhead} />}>
      <div class="columns">
        {shown.map((column) => (
          <div key={column.label} class={column.onPick ? 'column' : 'column live'}>
            {columns.length > 1 && <h3>{column.label}</h3>}
            {column.onPick ? <OtherLines {...column} /> : <LiveLines {...props} fork={column.fork} ahead={ahead} />}
          </div>
        ))}
      </div>
    </Panel>
  );
}

export function Paints({ timeline: { paints }, index, onJump }: Props) {
  const latest = paints.findLastIndex(({ moment }) => moment <= index);
  const box = useReveal<HTMLOListElement>([latest]);
  const from = Math.max(0, latest - REACH);
  return (
    <Panel name="paints" title="Paints">
      {paints.length === 0 && <p class="remark">This run paints nothing.</p>}
      <ol ref={box} style={tint('render')}>
        {paints.slice(from, latest + REACH).map(({ changes, time, moment }, offset) => (
          <li key={moment} data-reveal={from + offset === latest || undefined}>
            <button type="button" class={moment > index ? 'paint ahead' : 'paint'} onClick={() => onJump(moment)}>
              <strong>{milliseconds(time)}</strong>
              <code>{changes.slice(0, 3).map(visible).join('\n') || 'no change'}</code>
            </button>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
