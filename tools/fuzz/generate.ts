// Seeded programs that nest callbacks of every kind.
import { createHash } from 'node:crypto';
import { browser, type Dialect, node, oldNode } from './forms.ts';
import { BODY, type Program, type Step } from './program.ts';

const MAX_DEPTH = 3;
const INNERMOST_CHOICE = /«([^«»]*)»/;

const DIALECTS: Record<string, Dialect> = {
  node10: oldNode,
  node11: oldNode,
  node12: oldNode,
  node14: oldNode,
  chromium: browser,
  firefox: browser,
  browser,
};

/** Numbers in [0, 1) that depend on the seed alone. */
function randomNumbers(seed: number): () => number {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** A program that `host` can run, and that always ends. */
export function generate(host: string, seed: number, dialect = DIALECTS[host] ?? node): Program {
  const { forms, openings, helpers, sizes: [fewest, most] = [5, 12] } = dialect;
  const random = randomNumbers(seed);
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  const weighted = forms.flatMap(([weight, text]) => Array<string>(weight).fill(text));

  const steps: Step[] = [];
  const places = [{ steps, depth: 0 }];
  const size = fewest + Math.floor(random() * (most - fewest + 1));
  for (let id = 1; id <= size; id++) {
    let text = pick(weighted);
    while (INNERMOST_CHOICE.test(text)) text = text.replace(INNERMOST_CHOICE, (_, all) => pick(all.split('|')));
    const step = { text: text.replace(BODY, `@$1${id}`), bodies: [...text.matchAll(BODY)].map((): Step[] => []) };
    const place = random() < 0.25 ? places[0] : pick(places);
    // What follows a throw would never run.
    const throwAt = place.steps.findIndex((other) => other.text.startsWith('throw'));
    place.steps.splice(throwAt < 0 ? place.steps.length : throwAt, 0, step);
    if (place.depth < MAX_DEPTH) places.push(...step.bodies.map((body) => ({ steps: body, depth: place.depth + 1 })));
  }
  const listeners = openings.filter(([probability]) => random() < probability);
  return { steps: [...listeners.map(([, text]) => ({ text, bodies: [] })), ...steps], helpers };
}
