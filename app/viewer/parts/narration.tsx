// What happens at a moment, and why, in words.

import type { ComponentChildren } from 'preact';
import { isTaskQueue, queueLabel, tint } from '../model/stations.ts';
import { count, milliseconds, visible } from '../model/text.ts';
import type { Moment } from '../model/timeline.ts';
import type { Queue, Step, Trace, TraceEvent } from '../trace_format.ts';

type EventOf<Type> = Extract<TraceEvent, { type: Type }>;

const Code = ({ text }: { text: string }) => <code>{visible(text)}</code>;

function destination({ queue, due }: EventOf<'queue'>, loop: Trace['loop']): string {
  const waits: Partial<Record<Queue, string>> = {
    ticks: 'joins the tick queue',
    microtasks: loop === 'node' ? 'joins the job queue' : 'joins the microtask queue',
    timers: `waits until the clock reads ${milliseconds(due ?? 0)}`,
    pool: 'goes to the thread pool',
    frame: 'waits for the next frame',
    idle: 'waits for an idle period',
  };
  return waits[queue] ?? (isTaskQueue(queue) ? `joins the ${queueLabel(queue, loop)}` : `waits for the ${queue} phase`);
}

function describeWait({ waited, alive }: EventOf<'wait'>, loop: Trace['loop']): string {
  const who = loop === 'node' ? 'Poll' : 'The loop';
  const sleep = waited > 0 ? `${who} sleeps for ${milliseconds(waited)}.` : `${who} does not sleep.`;
  return alive.length > 0 ? `${sleep} Kept alive by ${alive.join(', ')}.` : sleep;
}

function describeBeginning(step: Step): ComponentChildren {
  if (step.kind === 'script') return 'The script starts.';
  if (step.kind === 'uncaught') return 'Nothing catches an error.';
  return (
    <>
      <Code text={step.name} /> runs{step.queuedAt && `, queued at line ${step.queuedAt.line}`}.
    </>
  );
}

/** The first line, or of an error's report the line that names the error. */
function gist({ stream, text }: EventOf<'print'>): string {
  const error = stream === 'stderr' ? text.match(/^(Uncaught )?\w*Error\b.*/m) : null;
  return (error?.[0] ?? text.trim().split('\n')[0]).replace(/(?<=^.{100}).+/u, '…');
}

function headline(trace: Trace, { what, running }: Moment): ComponentChildren {
  switch (what.type) {
    case 'begin':
      return running && describeBeginning(running);
    case 'queue':
      return [<Code key="work" text={trace.work[what.work].name} />, ` ${destination(what, trace.loop)}.`];
    case 'drop':
      return [<Code key="work" text={trace.work[what.work].name} />, ' is cancelled.'];
    case 'print':
      return [
        what.stream === 'stdout' ? 'Prints ' : 'Writes to standard error: ',
        <Code key="text" text={gist(what)} />,
      ];
    case 'phase':
      return `The loop enters the ${what.phase} phase.`;
    case 'wait':
      return describeWait(what, trace.loop);
    case 'paint':
      return 'The browser paints.';
    case 'note':
      return `${visible(what.text)}.`;
    case 'fold':
      return `${count(what.steps, 'step')} inside ${visible([...what.inside].join(', '))} code, folded.`;
    case 'end':
      if (trace.exitCode === null) return 'The run does not end by itself, so it was stopped.';
      return trace.loop === 'node' ? `The process exits with code ${trace.exitCode}.` : 'Nothing is left to run.';
  }
}

function badge({ running, phase, station, what }: Moment, loop: Trace['loop']): string {
  if (what.type === 'end') return 'end';
  if (station === 'ticks') return 'tick';
  if (station === 'microtasks') return loop === 'node' ? 'job' : 'microtask';
  if (phase === 'main' || running?.kind === 'script') return 'script';
  return loop === 'browser' ? station : phase;
}

interface Props {
  trace: Trace;
  moment: Moment;
  quiet: boolean;
  /** Takes the place of all else. */
  instead?: string;
}

export function Narration({ trace, moment, quiet, instead }: Props) {
  const { what, running } = moment;
  const ownRule = what.type === 'queue' ? what.lengthenedBy : 'rule' in what && what.rule;
  const ruleId = ownRule || running?.rule;
  const rule = ruleId ? trace.rules[ruleId] : undefined;
  return (
    <section
      class="narration"
      aria-label="What happens"
      aria-live={quiet ? 'off' : 'polite'}
      style={tint(moment.station)}
    >
      <span class="station">{instead ? '…' : badge(moment, trace.loop)}</span>
      <div>
        <p class="headline">{instead ?? headline(trace, moment)}</p>
        {rule && (
          <p class="rule">
            <strong>
              {ownRule ? 'Why' : 'Why this step runs now'}: {rule.title}.
            </strong>{' '}
            {rule.text}
          </p>
        )}
      </div>
    </section>
  );
}
