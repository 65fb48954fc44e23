// Makes the async context (what AsyncLocalStorage reads) outlive an `await`, at no cost in jobs. A rejected await
// resumes in a catch or finally block, so those restore the context too.
import type { AnyNode } from 'acorn';
import { isFunction, type Pass, type Rewriting, RUNTIME } from '../rewriting.ts';
import { FRAME, framed, isAsyncGenerator, respellAwait } from './awaits.ts';

const DECLARATION = `const ${FRAME} = ${RUNTIME}.asyncFrame();`;

function declareAheadOf(statements: AnyNode[], rewriting: Rewriting): void {
  const first = statements.find((statement) => !('directive' in statement));
  if (first) rewriting.prefix(first.start, DECLARATION);
}

export const carryAsyncContext: Pass = (node, rewriting) => {
  if (node.type === 'AwaitExpression') {
    if (!isAsyncGenerator(rewriting.enclosingFunction)) respellAwait(node, rewriting);
  } else if (node.type === 'TryStatement') {
    if (!framed.has(rewriting.enclosingFunction ?? rewriting.ancestors[0])) return;
    for (const block of [node.handler?.body, node.finalizer]) {
      if (block) rewriting.suffix(block.start + 1, `${FRAME}.resume();`);
    }
  } else if (node.type === 'Program') {
    if (framed.has(node)) declareAheadOf(node.body, rewriting);
  } else if (isFunction(node) && framed.has(node)) {
    if (node.body.type === 'BlockStatement') declareAheadOf(node.body.body, rewriting);
    else rewriting.wrap(node.body, `{ ${DECLARATION} try { return `, ` } finally { ${FRAME}.resume(); } }`);
  }
};
