// The two ways to say that a run differs from a real one.
import * as host from 'native:host';

/** While a page is parsed, this gives the "file:line" that the parser has reached. */
export const markupPlace: { line?: () => string } = {};

/** Keeps a search from calling itself complete. `what` goes in the middle of a sentence, and `advice` is one. */
export function noteGap(kind: host.GapKind, what: string, advice?: string): void {
  host.noteGap(kind, what, advice, markupPlace.line?.());
}

const given = new Set<string>();

/** Tells the user, once and on standard error. */
export function notify(text: string): void {
  if (given.has(text)) return;
  given.add(text);
  host.write(2, `phaseloop: ${text}\n`);
}
