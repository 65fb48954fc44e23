// The URL's fragment, and the tab's history.

import { useLayoutEffect, useState } from 'preact/hooks';

/** An entry of the history, as it was when the page came to it. */
export interface Visit {
  number: number;
  fields: URLSearchParams;
  /** What this page wrote along with the address. It survives a reload, and is null for a link from elsewhere. */
  state: unknown;
}

// Browsers refuse to rewrite the URL more than a few times a second, and scrubbing would. A write that is still
// due must not be made as the page unloads: a reload would then get the old address, without its state.
const PAUSE_MS = 120;

let visits = 0;
let pause: ReturnType<typeof setTimeout> | undefined;
let unwritten: (() => void) | undefined;

const currentVisit = (): Visit => ({
  number: ++visits,
  fields: new URLSearchParams(location.hash.slice(1)),
  state: history.state,
});

/** A field with no value, such as `embed`, is written bare. */
export const fragmentOf = (fields: Record<string, string>) =>
  `#${new URLSearchParams(fields)}`.replace(/=(?=&|$)/g, '').replaceAll('%2C', ',');

function writeNow(): void {
  const write = unwritten;
  unwritten = undefined;
  clearTimeout(pause);
  pause = write && setTimeout(writeNow, PAUSE_MS);
  write?.();
}

/** Changes the address without adding to the history. */
export function rewriteAddress(fields: Record<string, string>, state: unknown = null): void {
  unwritten = () => history.replaceState(state, '', fragmentOf(fields));
  if (pause === undefined) writeNow();
}

/** Gives the visit, and a way to go somewhere from which Back returns. That gives the entry which was left. */
export function useVisit(): [Visit, (fragment: string, state?: unknown) => Visit] {
  const [visit, setVisit] = useState(currentVisit);

  useLayoutEffect(() => {
    const follow = () => {
      unwritten = undefined;
      setVisit(currentVisit());
    };
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);

  const leaveFor = (fragment: string, state: unknown = null) => {
    writeNow();
    const left = currentVisit();
    history.pushState(state, '', fragment);
    setVisit(currentVisit());
    return left;
  };
  return [visit, leaveFor];
}
