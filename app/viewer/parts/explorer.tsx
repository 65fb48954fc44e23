// A result: what it says, a choice among its hosts and orders, and the chosen one to step through.

import { useMemo, useState } from 'preact/hooks';
import { choiceIn, forkOf, openingOf } from '../model/choice.ts';
import { isSameRun, sideBySide } from '../model/columns.ts';
import { blankTrace, type Result, resultOfTrace, traceOf } from '../model/result.ts';
import type { Selection } from '../model/selection.ts';
import { linesOf, visible } from '../model/text.ts';
import { type Position, positionOfError, positionOfLine } from '../model/timeline.ts';
import type { Failure, Run, TraceError } from '../trace_format.ts';
import { Chooser } from './chooser.tsx';
import { Copyable } from './copyable.tsx';
import { BriefError, Causes, Differences, errorOf, FailureCard, OtherFailures, WhyCard } from './findings.tsx';
import type { ShownColumn } from './output.tsx';
import type { Editing } from './source.tsx';
import { useSteadyHeight } from './steady_height.ts';
import { Stepper } from './stepper.tsx';

const NO_RESULT = resultOfTrace(blankTrace());

interface Props {
  /** Absent while the first one is under way. */
  result: Result | undefined;
  selection: Selection;
  /** Shown while there is nothing to step through. */
  activity?: string;
  editing?: Editing;
  withReplay?: boolean;
  onSelect(change: Selection): void;
}

export function Explorer({ result = NO_RESULT, selection, activity, editing, withReplay = true, onSelect }: Props) {
  const [pickedFailure, setPickedFailure] = useState<Failure>();
  const steady = useSteadyHeight(editing);
  const choice = choiceIn(result, selection);
  const { run, other } = choice;
  const races = result.hosts[run.host];
  const order = races.orders[run.order];

  const { trace, fork, columns, differences } = useMemo(() => {
    const { columns, differences } = sideBySide(result, run, other);
    return {
      trace: traceOf(result, run) ?? blankTrace(races.hostLabel),
      fork: forkOf(result, choice),
      columns: columns.map((column) => ({
        ...column,
        lines: linesOf(result.hosts[column.run.host].orders[column.run.order]?.stdout ?? ''),
      })),
      differences,
    };
  }, [result, run.host, run.order, other]);

  /** Without a position, the run opens where it has something to show. */
  const go = (to: Run, position?: Position) => {
    const isUsual = position && to.order === (result.explained ?? 0);
    const schedule = to.order > 0 ? result.hosts[to.host].orders[to.order].schedule : undefined;
    const beside = to.order === 0 && to.host === run.host && other > 1 ? other : undefined;
    steady.release();
    onSelect({ host: to.host, order: isUsual ? undefined : to.order, schedule, beside, position });
  };
  const goToLine = (to: Run, line: number | undefined) => {
    const itsTrace = traceOf(result, to);
    go(to, itsTrace && line !== undefined ? positionOfLine(itsTrace, line) : undefined);
  };
  const hasSteps = trace.steps.length > 0;
  const shown: ShownColumn[] = columns.map((column) => ({
    ...column,
    onPick: isSameRun(column.run, run) && hasSteps ? undefined : (line) => goToLine(column.run, line),
  }));

  const failures = races.failures ?? [];
  const failure = [pickedFailure, ...failures].find((each) => each?.order === run.order && failures.includes(each));
  const error = trace.stoppedBy && !failure ? undefined : errorOf(failure, trace.errors);
  const showsError = failure !== undefined || (error !== undefined && !races.lacks);
  // Half-typed code has an error after every other key, which gets no more room than the orders that it replaces.
  const isBrief = editing !== undefined && !failure;
  const showError = (at: TraceError) => go(run, positionOfError(trace, at));
  const position = selection.position ?? openingOf(result, choice, selection.order !== undefined);
  return (
    <>
      <div class={editing ? 'findings above-editor' : 'findings'} {...steady.box}>
        {showsError && !isBrief && <FailureCard failure={failure} error={error} onShow={showError} />}
        <OtherFailures
          failures={failures.filter((each) => each !== failure)}
          onPick={(picked) => {
            setPickedFailure(picked);
            go({ host: run.host, order: picked.order });
          }}
        />
        {result.why && run.order === result.explained && <WhyCard why={result.why} />}
        <section class="chooser" aria-label="Orders">
          {showsError && isBrief && error && <BriefError error={error} onShow={showError} />}
          <Chooser result={result} run={run} onChoose={go} onFork={fork && (() => go(run, fork))} />
          {withReplay && order?.replay && (
            <Copyable label="Replay" what="the replay command" class="command" text={order.replay} />
          )}
        </section>
        {races.whyIncomplete && (
          <p class="incomplete">Unknown whether there are other orders. {visible(races.whyIncomplete)}</p>
        )}
        <Differences differences={differences} onShow={(difference) => goToLine(difference.run, difference.line)} />
        {order?.heading && !failure && <Causes order={order} />}
      </div>
      <Stepper
        trace={trace}
        waiting={hasSteps ? undefined : activity ? `${activity}…` : 'This run has no steps to show.'}
        position={position}
        switches={{
          emptyPhases: selection.emptyPhases ?? result.detail?.emptyPhases ?? false,
          internals: selection.internals ?? result.detail?.internals ?? false,
          lookAhead: selection.lookAhead ?? true,
        }}
        fork={fork}
        columns={shown}
        editing={steady.editing}
        onMove={(to) => go(run, to)}
        onSwitch={onSelect}
      />
    </>
  );
}
