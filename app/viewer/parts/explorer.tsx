// Chooses among the hosts and orders of a result, and steps through the chosen one.

import { useMemo } from 'preact/hooks';
import type { Selection } from '../model/address.ts';
import { forkBetween } from '../model/fork.ts';
import { count, linesOf, sharedLength, shellWord, visible } from '../model/text.ts';
import { positionOfLine, START } from '../model/timeline.ts';
import type { Difference, TracedOrder, TracedRaces } from '../trace_format.ts';
import { useKeys } from './keys.ts';
import type { Column } from './output.tsx';
import type { Editing } from './source.tsx';
import { Stepper } from './stepper.tsx';

const MOST_TABS = 6;

interface Run {
  host: number;
  order: number;
}

function Tabs(props: { name: string; labels: string[]; chosen: number; onChoose(index: number): void }) {
  const { name, labels, chosen, onChoose } = props;
  if (labels.length > MOST_TABS) {
    return (
      <select aria-label={name} value={chosen} onChange={(event) => onChoose(event.currentTarget.selectedIndex)}>
        {labels.map((label, index) => (
          <option key={label} value={index}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  return (
    <fieldset class="tabs" aria-label={name}>
      {labels.map((label, index) => (
        <button key={label} type="button" aria-pressed={index === chosen} onClick={() => onChoose(index)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

const orderLabel = (index: number) => (index === 0 ? 'Typical order' : `Order ${index + 1}`);

function summary({ orders, complete, jitter }: TracedRaces): string {
  const found = orders.length === 1 ? 'One order' : `A race: ${count(orders.length, 'order')}`;
  if (!complete) return `${found} so far.`;
  return `${found}, allowing for up to ${jitter} ms of delay.`;
}

/** Each host's typical order; or, on one host, the typical order and another. The chosen run is always among them. */
function runsToShow(hosts: TracedRaces[], chosen: Run): Run[] {
  if (hosts.length > 1) return hosts.map((_, host) => (host === chosen.host ? chosen : { host, order: 0 }));
  const typical = { host: 0, order: 0 };
  return hosts[0].orders.length > 1 ? [typical, { host: 0, order: chosen.order || 1 }] : [typical];
}

function firstDifference(a: string[], b: string[]): number | undefined {
  const shared = sharedLength(a, b);
  return shared === a.length && shared === b.length ? undefined : shared;
}

function UntracedOrder({ races, order }: { races: TracedRaces; order: TracedOrder | undefined }) {
  return (
    <div class="panel untraced">
      {races.lacks && <p>{visible(`${races.hostLabel} has no ${races.lacks}.`)}</p>}
      {order && <p>This file holds the steps of the first orders only. The command above explains this one.</p>}
      {order && <pre>{linesOf(order.stdout).map(visible).join('\n')}</pre>}
    </div>
  );
}

interface Props {
  hosts: TracedRaces[];
  differences?: Difference[];
  /** Set when a command can replay these orders. */
  file?: string;
  editing?: Editing;
  selection: Selection;
  onSelect(change: Partial<Selection>): void;
}

export function Explorer({ hosts, differences = [], file, editing, selection, onSelect }: Props) {
  const host = Math.min(selection.host, hosts.length - 1);
  const races = hosts[host];
  const chosen = { host, order: selection.order < races.orders.length ? selection.order : 0 };
  const order: TracedOrder | undefined = races.orders[chosen.order];
  const orderOf = (run: Run): TracedOrder | undefined => hosts[run.host].orders[run.order];

  /** The first other run on show that prints something else. */
  const rivalOf = (run: Run) =>
    runsToShow(hosts, run)
      .filter((other) => !hosts[other.host].lacks)
      .map(orderOf)
      .find((other) => other?.stdout !== orderOf(run)?.stdout || other?.exitCode !== orderOf(run)?.exitCode);
  const forkOf = (run: Run) => {
    const [ours, theirs] = [orderOf(run)?.trace, rivalOf(run)?.trace];
    return ours && theirs && forkBetween(ours, theirs);
  };
  const choose = (run: Run) => onSelect({ ...run, ...(forkOf(run) ?? START) });

  const columnFor = (run: Run): Column => {
    const { hostLabel, lacks } = hosts[run.host];
    const { stdout = '', trace } = orderOf(run) ?? {};
    const lines = linesOf(stdout);
    const rival = rivalOf(run);
    const pick = (line: number) => onSelect({ ...run, ...(trace ? positionOfLine(trace, line) : START) });
    return {
      label: hosts.length > 1 ? hostLabel : orderLabel(run.order),
      lines,
      fork: rival && firstDifference(lines, linesOf(rival.stdout)),
      remark: lacks && `Cannot run it: there is no ${lacks}.`,
      onPick: run.host === host && run.order === chosen.order ? undefined : pick,
    };
  };
  const { columns, fork } = useMemo(
    () => ({ columns: runsToShow(hosts, chosen).map(columnFor), fork: forkOf(chosen) }),
    [hosts, host, chosen.order],
  );

  const numbered =
    hosts.length > 1 ? hosts.map((_, h) => ({ host: h, order: 0 })) : races.orders.map((_, o) => ({ host, order: o }));
  useKeys(Object.fromEntries(numbered.slice(0, 9).map((run, index) => [index + 1, () => choose(run)])));

  const isRelevant = ({ hosts, verdict }: Difference) =>
    hosts.includes(races.host) && (verdict === 'lacks') === (races.lacks !== undefined);
  const reasons = order?.causes?.length ? order.causes : differences.filter(isRelevant).map(({ text }) => text);
  const searched = races.runs > 0;
  const showsReplay = file !== undefined && order !== undefined && chosen.order > 0;
  return (
    <>
      {(searched || editing) && (
        <section class="chooser" aria-label="Orders">
          {hosts.length > 1 && (
            <Tabs
              name="Host"
              labels={hosts.map(({ hostLabel }) => hostLabel)}
              chosen={host}
              onChoose={(index) => choose({ host: index, order: 0 })}
            />
          )}
          {races.orders.length > 1 && (
            <Tabs
              name="Order"
              labels={races.orders.map((_, index) => orderLabel(index))}
              chosen={chosen.order}
              onChoose={(index) => choose({ host, order: index })}
            />
          )}
          {fork && (
            <button type="button" class="button" onClick={() => onSelect(fork)}>
              Go to the fork
            </button>
          )}
          <p class="reasons">
            {[...new Set(reasons)].map(visible).join(' ') || (searched && summary(races))}
            {races.whyIncomplete && (
              <span class="incomplete">Unknown whether there are other orders. {visible(races.whyIncomplete)}</span>
            )}
            {showsReplay && (
              <code class="command">
                {visible(`phaseloop explain --host ${races.host} --schedule ${order.schedule} ${shellWord(file)}`)}
              </code>
            )}
          </p>
        </section>
      )}
      {order?.trace ? (
        <Stepper
          trace={order.trace}
          position={selection}
          fork={fork}
          columns={columns}
          editing={editing}
          onMove={onSelect}
        />
      ) : (
        <UntracedOrder races={races} order={order} />
      )}
    </>
  );
}
