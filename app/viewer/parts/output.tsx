import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Colouring, type Span } from '../model/colours.ts';
import type { Column } from '../model/columns.ts';
import { tint } from '../model/stations.ts';
import { count, visible } from '../model/text.ts';
import type { OutputLine, Timeline } from '../model/timeline.ts';
import { useKeys } from './keys.ts';
import { Panel, Switch } from './panel.tsx';
import { useReveal } from './reveal.ts';

/** Lines drawn on either side of the one that matters, which keeps a long output quick. */
const REACH = 60;

export interface ShownColumn extends Column {
  lines: string[];
  /** Switches to that run. Absent for the run that is being stepped through. */
  onPick?(line: number): void;
}

interface Row {
  spans: Span[];
  class: string;
  /** Set where a difference begins. */
  mark?: string;
  style?: Record<string, string>;
  onClick(event: MouseEvent): void;
}

interface LinesProps {
  length: number;
  focus: number;
  /** Set if the output ends where another goes on. */
  endMark?: string;
  row(index: number): Row;
}

const textOf = (spans: Span[]) => spans.map(({ text }) => text).join('');

interface Stop {
  tabIndex: number;
  onFocus(): void;
  onKeyDown(event: KeyboardEvent): void;
}

function moveBetweenLines(event: KeyboardEvent): void {
  if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
  event.preventDefault();
  const item = (event.currentTarget as HTMLElement).parentElement;
  (event.key === 'ArrowUp' ? item?.previousElementSibling : item?.nextElementSibling)?.querySelector('button')?.focus();
}

function Line({ spans, mark, class: className, ...rest }: Row & Stop) {
  return (
    <button
      type="button"
      class={mark === undefined ? className : `${className} fork`}
      data-mark={mark || undefined}
      aria-label={textOf(spans).trim() ? undefined : 'Empty line'}
      {...rest}
    >
      {spans.map(({ text, look }, index) =>
        Object.keys(look).length === 0 ? (
          visible(text)
        ) : (
          <span key={index} style={look}>
            {visible(text)}
          </span>
        ),
      )}
    </button>
  );
}

function Lines({ length, focus, endMark, row }: LinesProps) {
  const box = useReveal<HTMLOListElement>([focus, length]);
  const from = Math.max(0, focus - REACH);
  const to = Math.min(length, Math.max(focus, 0) + REACH);
  // Tab stops at one line of a column, and the up and down arrows reach the others.
  const [visited, setVisited] = useState<{ line: number; focus: number }>();
  const current =
    visited?.focus === focus && visited.line < length ? visited.line : Math.min(Math.max(focus, 0), length - 1);
  const stop = (line: number): Stop => ({
    tabIndex: line === current ? 0 : -1,
    onFocus: () => setVisited({ line, focus }),
    onKeyDown: moveBetweenLines,
  });
  const skipTo = (index: number, amount: number, where: string) => (
    <li>
      <button type="button" class="line more" onClick={row(index).onClick} {...stop(index)}>
        {count(amount, `${where} line`)}
      </button>
    </li>
  );
  return (
    <ol class="lines" ref={box}>
      {from > 0 && skipTo(from - 1, from, 'earlier')}
      {Array.from({ length: to - from }, (_, offset) => (
        <li key={from + offset} data-reveal={from + offset === Math.max(focus, 0) || undefined}>
          <Line {...row(from + offset)} {...stop(from + offset)} />
        </li>
      ))}
      {to < length && skipTo(to, length - to, 'later')}
      {endMark !== undefined && (
        <li class="line more fork" data-mark={endMark || undefined}>
          (ends)
        </li>
      )}
    </ol>
  );
}

interface LiveProps {
  timeline: Timeline;
  index: number;
  column: ShownColumn;
  lookAhead: boolean;
  matches: Set<number>;
  /** The line that was last asked for. One moment can print many. */
  picked: number;
  onPick(line: number): void;
}

function LiveLines({ timeline: { output, moments }, index, column, lookAhead, matches, picked, onPick }: LiveProps) {
  const marks = useMemo(() => {
    const printed = output.filter(({ stream }) => stream === 'stdout');
    return new Map<OutputLine | undefined, string>([...column.marks].map(([line, mark]) => [printed[line], mark]));
  }, [output, column.marks]);
  const latest = output.findLastIndex(({ moment }) => moment <= index);
  const row = (number: number): Row => {
    const line = output[number];
    const isAhead = line.moment > index;
    const spans = isAhead ? line.spans : line.spans.filter(({ moment }) => moment <= index);
    const when = isAhead ? 'ahead' : (spans.at(-1) ?? line).moment === index ? 'now' : 'printed';
    return {
      spans,
      class: `line ${line.stream} ${when}${matches.has(number) ? ' found' : ''}`,
      mark: marks.get(line),
      style: tint(moments[line.moment].station),
      onClick: () => onPick(number),
    };
  };
  if (output.length === 0) return <p class="remark">This run prints nothing.</p>;
  return (
    <Lines
      length={lookAhead ? output.length : latest + 1}
      focus={output[picked]?.moment === index ? picked : latest}
      endMark={lookAhead ? marks.get(undefined) : undefined}
      row={row}
    />
  );
}

function OtherLines({ lines, marks, onPick, onPickByKey }: ShownColumn & { onPickByKey(): void }) {
  const colouring = new Colouring();
  const row = (number: number): Row => ({
    spans: colouring.spansOf(lines[number]),
    class: 'line other',
    mark: marks.get(number),
    onClick: ({ detail: clicks }) => {
      if (clicks === 0) onPickByKey();
      onPick?.(number);
    },
  });
  const focus = marks.size > 0 ? Math.min(...marks.keys(), lines.length) : 0;
  return <Lines length={lines.length} focus={focus} endMark={marks.get(lines.length)} row={row} />;
}

interface SearchProps {
  query: string;
  matches: number[];
  picked: number;
  onQuery(query: string): void;
  onPick(line: number): void;
}

function Search({ query, matches, picked, onQuery, onPick }: SearchProps) {
  const field = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => field.current?.select() });
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey } = event;
    if (key === 'Escape') {
      // Firefox would clear the field.
      event.preventDefault();
      field.current?.blur();
    }
    if (key !== 'Enter' || matches.length === 0) return;
    const before = matches.findLast((line) => line < picked) ?? matches[matches.length - 1];
    onPick(shiftKey ? before : (matches.find((line) => line > picked) ?? matches[0]));
  };
  const place = matches.indexOf(picked) + 1;
  return (
    <div class="search">
      <input
        type="search"
        ref={field}
        aria-label="Search the output"
        placeholder="Search"
        enterKeyHint="search"
        value={query}
        onInput={(event) => onQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <small aria-live="polite">
        {query && (place > 0 ? `${place} of ${matches.length}` : count(matches.length, 'line'))}
      </small>
    </div>
  );
}

interface Props {
  timeline: Timeline;
  index: number;
  columns: ShownColumn[];
  lookAhead: boolean;
  onLookAhead(on: boolean): void;
  onJump(moment: number): void;
}

export function Output({ timeline, index, columns, lookAhead, onLookAhead, onJump }: Props) {
  const { output } = timeline;
  const [query, setQuery] = useState('');
  const [picked, setPicked] = useState(-1);
  const matches = useMemo(() => {
    const wanted = query.toLowerCase();
    const fits = ({ spans }: OutputLine) => textOf(spans).toLowerCase().includes(wanted);
    return new Set(wanted ? output.flatMap((line, number) => (fits(line) ? number : [])) : []);
  }, [output, query]);
  const onPick = (line: number) => {
    setPicked(line);
    onJump(output[line].moment);
  };

  const shown = lookAhead ? columns : columns.filter((column) => !column.onPick);
  const box = useReveal<HTMLDivElement>([shown.findIndex((column) => !column.onPick), shown.length], ':scope > .live');
  // The lines of a column that becomes the live one are drawn anew, which would drop the focus.
  const [picksByKey, setPicksByKey] = useState(0);
  useLayoutEffect(() => {
    if (picksByKey > 0) box.current?.querySelector<HTMLElement>('.live [tabindex="0"]')?.focus();
  }, [picksByKey]);
  const live = { timeline, index, lookAhead, matches, picked, onPick };
  return (
    <Panel
      name="output"
      title="Console"
      tools={<Switch label="Look ahead" checked={lookAhead} onChange={onLookAhead} />}
    >
      <div class="columns" ref={box}>
        {shown.map((column, place) => (
          <div key={place} class={column.onPick ? 'column' : 'column live'}>
            {(columns.length > 1 || column.remark) && (
              <h3>
                {column.label} {column.remark && <small>{visible(column.remark)}</small>}
              </h3>
            )}
            {column.onPick ? (
              <OtherLines {...column} onPickByKey={() => setPicksByKey(picksByKey + 1)} />
            ) : (
              <LiveLines {...live} column={column} />
            )}
          </div>
        ))}
      </div>
      <Search query={query} matches={[...matches]} picked={picked} onQuery={setQuery} onPick={onPick} />
    </Panel>
  );
}
