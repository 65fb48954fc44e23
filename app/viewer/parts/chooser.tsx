import { orderLabel } from '../model/columns.ts';
import type { Result } from '../model/result.ts';
import { count, visible } from '../model/text.ts';
import type { Run, TracedRaces } from '../trace_format.ts';
import { useKeys } from './keys.ts';

interface TabsProps {
  name: string;
  labels: string[];
  /** More than this make a menu. */
  most: number;
  chosen: number;
  onChoose(index: number): void;
}

function Tabs({ name, labels, most, chosen, onChoose }: TabsProps) {
  if (labels.length < 2) return null;
  if (labels.length > most) {
    return (
      <select aria-label={name} value={chosen} onChange={(event) => onChoose(event.currentTarget.selectedIndex)}>
        {labels.map((label, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  return (
    <fieldset class="tabs" aria-label={name}>
      {labels.map((label, index) => (
        <button key={index} type="button" aria-pressed={index === chosen} onClick={() => onChoose(index)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

function summary({ orders, complete, jitter, runs, tally }: TracedRaces): string {
  if (tally) return `Tests: ${tally}.`;
  if (runs === 0) return '';
  const found = orders.length === 1 ? 'One order' : `A race: ${count(orders.length, 'order')}`;
  return complete ? `${found}, allowing for up to ${jitter} ms of delay.` : `${found} so far.`;
}

interface Props {
  result: Result;
  run: Run;
  onChoose(run: Run): void;
  onFork: (() => void) | undefined;
}

/** Picks among the hosts and orders of a result. */
export function Chooser({ result, run, onChoose, onFork }: Props) {
  const { hosts, comparison } = result;
  const races = hosts[run.host];
  const numbered =
    hosts.length > 1
      ? hosts.map((_, host) => ({ host, order: 0 }))
      : races.orders.map((_, order) => ({ host: 0, order }));
  useKeys(Object.fromEntries(numbered.slice(0, 9).map((each, index) => [index + 1, () => onChoose(each)])));

  const onlyFails = races.orders.length === 1 && !races.tally && races.orders[0].trace?.errors?.length;
  const words = comparison?.same ? comparison.headline : onlyFails ? '' : summary(races);
  return (
    <>
      <Tabs
        name="Shown host"
        labels={hosts.map(({ hostLabel }) => hostLabel)}
        most={9}
        chosen={run.host}
        onChoose={(host) => onChoose({ host, order: 0 })}
      />
      <Tabs
        name="Order"
        labels={races.orders.map((_, order) => orderLabel(result, order))}
        most={hosts.length > 3 ? 1 : 6}
        chosen={run.order}
        onChoose={(order) => onChoose({ host: run.host, order })}
      />
      {onFork && (
        <button type="button" class="button" onClick={onFork}>
          Go to the fork
        </button>
      )}
      {words && <p class="summary">{visible(words)}</p>}
    </>
  );
}
