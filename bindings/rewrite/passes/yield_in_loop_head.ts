// QuickJS cannot compile a generator that yields in the head of a for-of loop, so the iterable is computed first:
//
//   for (const a of yield b) c;
//   { const __iterable = (yield b); for (const a of __iterable) c; }
import type { Pass } from '../rewriting.ts';

export const hoistYieldFromLoopHeads: Pass = (node, rewriting) => {
  if (node.type !== 'ForOfStatement' || node.await || !rewriting.enclosingFunction?.generator) return;
  const { left, right, body } = node;
  // In an async generator, an await becomes a yield.
  if (!/\b(yield|await)\b/.test(rewriting.source.slice(right.start, right.end))) return;
  const labels = rewriting.labels;
  const start = labels[0]?.start ?? node.start;
  const labelText = labels.map(({ label }) => `${label.name}: `).join('');
  const target = rewriting.take(left);
  rewriting.replace(start, left.start, '{ const __iterable = (');
  rewriting.replace(left.end, right.start, ' ');
  rewriting.replace(right.end, body.start, `); ${labelText}for (${target} of __iterable) `);
  rewriting.suffix(node.end, ' }');
};
