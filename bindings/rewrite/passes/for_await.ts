// Lowers `for await` to a plain loop over `runtime/for_await.ts`. QuickJS's own closes the iterator at the wrong
// times and does not await the result.
import type { Pass } from '../rewriting.ts';
import { awaitSpelling, ITERATION } from './awaits.ts';

export const lowerForAwait: Pass = (node, rewriting) => {
  if (node.type !== 'ForOfStatement' || !node.await) return;
  const { left, right, body } = node;
  const [before, after] = awaitSpelling(rewriting);
  const awaited = (operand: string): string => before + operand + after;

  const target = rewriting.take(left);
  const binding = left.type === 'VariableDeclaration' ? `${target} = __loop.value;` : `(${target} = __loop.value);`;
  rewriting.replace(node.start, left.start, 'for (');
  rewriting.replace(left.end, right.start, '__loop.start(');
  rewriting.replace(right.end, body.start, `); __loop.step(${awaited('__loop.next()')}); ) { ${binding} `);

  // Labels must stay on the loop itself, or `continue` could not name them.
  const outermost = rewriting.labels[0] ?? node;
  const closing = awaited('__loop.closing');
  rewriting.wrap(
    outermost,
    `{ const __loop = ${ITERATION}.loop(); try { `,
    ` } } catch (__error) { try { if (__loop.close()) ${closing}; } catch (__ignored) {} throw __error; }` +
      ` finally { if (__loop.close()) __loop.closed(${closing}); } }`,
  );
};
