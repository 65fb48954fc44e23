// Asks for the order of one script on one host, and judges the answer.

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { choicesFor, judge, type Verdict } from '../model/judge.ts';
import { count, linesOf, visible } from '../model/text.ts';
import type { TracedRaces } from '../trace_format.ts';

function Mistake({ prediction, races, verdict }: { prediction: string[]; races: TracedRaces; verdict: Verdict }) {
  const { stdout, printers, reasons } = races.orders[verdict.closest];
  const lines = linesOf(stdout);
  const [given, wanted] = [prediction[verdict.agreed], lines[verdict.agreed]];
  const name = (line: string | undefined) => (line === undefined ? 'the end' : <code>{visible(line)}</code>);
  const printer = printers?.[verdict.agreed];
  const reason = reasons?.[verdict.agreed]?.[lines.indexOf(given, verdict.agreed) - verdict.agreed - 1];
  return (
    <>
      <p>
        <strong>Not quite.</strong> Line {verdict.agreed + 1} of the output is {name(wanted)}, not {name(given)}.
      </p>
      {printer && <p>{visible(printer)}</p>}
      {reason && <p>{visible(reason)}</p>}
    </>
  );
}

function Race({ races: { orders, complete } }: { races: TracedRaces }) {
  return (
    <>
      <p>
        This is a race. It has {!complete && 'at least '}
        {count(orders.length, 'possible order')}, and any of them is a right answer:
      </p>
      <ul>
        {orders.slice(0, 8).map(({ stdout, schedule }) => (
          <li key={schedule}>
            <code>
              {linesOf(stdout)
                .map((line) => visible(line))
                .join(' → ')}
            </code>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Question({ races, onAnswer }: { races: TracedRaces; onAnswer(verdict: Verdict): void }) {
  const choices = useMemo(() => choicesFor(races.orders), [races]);
  const [picked, setPicked] = useState<number[]>([]);
  const [verdict, setVerdict] = useState<Verdict>();
  const prediction = picked.map((choice) => choices[choice]);
  const shortest = Math.min(...races.orders.map(({ stdout }) => linesOf(stdout).length));

  const status = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (verdict) status.current?.scrollIntoView({ block: 'nearest' });
  }, [verdict]);

  const change = (next: number[]) => {
    setPicked(next);
    setVerdict(undefined);
  };
  const check = () => {
    const result = judge(prediction, races.orders);
    setVerdict(result);
    onAnswer(result);
  };
  const grade = (place: number) => {
    if (!verdict || place > verdict.agreed) return '';
    return place < verdict.agreed ? 'right' : 'wrong';
  };

  return (
    <section class="panel question" aria-label={`Prediction for ${races.hostLabel}`}>
      <h3>What does {races.hostLabel} print? Pick the lines in order.</h3>
      <div class="choices">
        {choices.map((line, choice) => (
          <button
            key={choice}
            type="button"
            class="choice"
            aria-pressed={picked.includes(choice)}
            onClick={() => change(picked.includes(choice) ? picked.filter((c) => c !== choice) : [...picked, choice])}
          >
            {visible(line) || '(empty line)'}
          </button>
        ))}
      </div>
      <ol class="prediction" aria-label="Your prediction">
        {choices.map((_, place) => (
          <li key={place} class={grade(place)}>
            {visible(prediction[place] ?? '')}
          </li>
        ))}
      </ol>
      <div class="actions">
        <button type="button" class="button primary" disabled={picked.length < shortest} onClick={check}>
          Check
        </button>
        <button type="button" class="button" disabled={picked.length === 0} onClick={() => change([])}>
          Clear
        </button>
      </div>
      <div role="status" ref={status}>
        {verdict && (
          <div class={verdict.right ? 'verdict right' : 'verdict wrong'}>
            {verdict.right ? (
              <p>
                <strong>Right.</strong>{' '}
                {races.orders.length === 1 && races.complete && 'That is the only possible order.'}
              </p>
            ) : races.whyIncomplete ? (
              <p>
                <strong>Unknown.</strong> No order that was found prints that, but the search is incomplete.{' '}
                {visible(races.whyIncomplete)}
              </p>
            ) : (
              <Mistake prediction={prediction} races={races} verdict={verdict} />
            )}
            {races.orders.length > 1 && <Race races={races} />}
          </div>
        )}
      </div>
    </section>
  );
}
