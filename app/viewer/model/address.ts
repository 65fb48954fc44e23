// The page's state in the URL fragment, as in `#order=2&step=3&part=1`. Numbers there count from 1.

import { useEffect, useState } from 'preact/hooks';
import { type Position, START } from './timeline.ts';

/** A host of a comparison, one of its orders, and a position in that order's trace. */
export interface Selection extends Position {
  host: number;
  order: number;
}

export const FIRST: Selection = { host: 0, order: 0, ...START };

export interface Address extends Selection {
  lesson: string | null;
}

// Browsers refuse to rewrite the URL more than a few times a second, and scrubbing would.
const SETTLE_MS = 120;

function parse(fragment: string): Address {
  const fields = new URLSearchParams(fragment.slice(1));
  const integer = (name: string) => Number.parseInt(fields.get(name) ?? '', 10) || 0;
  const index = (name: string) => Math.max(0, integer(name) - 1);
  const position = fields.has('step') ? { step: index('step'), part: integer('part') } : START;
  return { lesson: fields.get('lesson'), host: index('host'), order: index('order'), ...position };
}

function format({ lesson, host, order, step, part }: Address): string {
  const fields = new URLSearchParams();
  if (lesson !== null) fields.set('lesson', lesson);
  if (host > 0) fields.set('host', `${host + 1}`);
  if (order > 0) fields.set('order', `${order + 1}`);
  if (Number.isFinite(part)) fields.set('step', `${step + 1}`);
  if (Number.isFinite(part) && part !== 0) fields.set('part', `${part}`);
  return `#${fields}`;
}

export function useAddress(): [Address, (change: Partial<Address>) => void] {
  const [address, setAddress] = useState(() => parse(location.hash));

  useEffect(() => {
    const follow = () => setAddress(parse(location.hash));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, '', format(address)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [address]);

  return [address, (change) => setAddress((current) => ({ ...current, ...change }))];
}
