// What is being looked at, and how an address holds it, as in `#order=2&step=3&part=1`. Numbers there count from 1.
// People keep these addresses, so a field never changes its meaning: see docs/viewer.md.

import { loadStored } from './stored.ts';
import type { Position } from './timeline.ts';

/** Whatever is absent is up to the result. */
export interface Selection {
  host?: number;
  order?: number;
  /** In the playground: the order's token, which outlasts its number. */
  schedule?: string;
  /** The order that stays beside the typical one while that is stepped through. */
  beside?: number;
  position?: Position;
  emptyPhases?: boolean;
  internals?: boolean;
  lookAhead?: boolean;
}

export const LOOK_AHEAD_KEY = 'output-ahead';

const SWITCHES = { emptyPhases: 'phases', internals: 'unfold', lookAhead: 'ahead' } as const;

/** The playground's `host` field names hosts, so there the chosen one's number goes in `column`. */
type HostField = 'host' | 'column';

export function readSelection(fields: URLSearchParams, hostField: HostField): Selection {
  const integer = (name: string) => Number.parseInt(fields.get(name) ?? '', 10) || 0;
  const index = (name: string) => (fields.has(name) ? Math.max(0, integer(name) - 1) : undefined);
  const isOn = (name: string) => (fields.has(name) ? fields.get(name) !== '0' : undefined);
  const step = index('step');
  return {
    host: index(hostField),
    order: index('order'),
    schedule: fields.get('schedule') ?? undefined,
    beside: index('beside'),
    position: step === undefined ? undefined : { step, part: integer('part') },
    emptyPhases: isOn(SWITCHES.emptyPhases),
    internals: isOn(SWITCHES.internals),
    lookAhead: isOn(SWITCHES.lookAhead) ?? (loadStored(LOOK_AHEAD_KEY, true) ? undefined : false),
  };
}

export function selectionFields(selection: Selection, hostField: HostField): Record<string, string> {
  const { host, order, schedule, beside, position } = selection;
  const fields: Record<string, string> = {};
  if (host) fields[hostField] = `${host + 1}`;
  if (order !== undefined) fields.order = `${order + 1}`;
  if (schedule) fields.schedule = schedule;
  if (beside) fields.beside = `${beside + 1}`;
  if (position) fields.step = `${position.step + 1}`;
  if (position?.part) fields.part = `${position.part}`;
  for (const [name, field] of Object.entries(SWITCHES)) {
    const isOn = selection[name as keyof typeof SWITCHES];
    if (isOn !== undefined) fields[field] = isOn ? '1' : '0';
  }
  return fields;
}
