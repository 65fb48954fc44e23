// For a traced run: has each function report that it is entered, and each `await` that it resumes. Imports, throws
// and loops get their lines too.
import type { AnyNode } from 'acorn';
import { type FunctionNode, isFunction, type Pass, type Rewriting, RUNTIME } from '../rewriting.ts';
import { FRAME, framed } from './awaits.ts';

/** The line of the call stands for the line of the function, so the call says how far below that it is. */
function probe(from: number | undefined, at: number, rewriting: Rewriting): string {
  if (from === undefined) return `${RUNTIME}.entered(0, true)`;
  const linesBelow = rewriting.source.slice(from, at).split('\n').length - 1;
  return `${RUNTIME}.entered(${linesBelow})`;
}

function probeAheadOf(statements: AnyNode[], from: number | undefined, rewriting: Rewriting): boolean {
  const first = statements.find((statement) => !('directive' in statement));
  if (first) rewriting.prefix(first.start, `${probe(from, first.start, rewriting)};`);
  return first !== undefined;
}

function probeResult(result: AnyNode, owner: FunctionNode | undefined, rewriting: Rewriting): void {
  if (owner?.async && !owner.generator) rewriting.wrap(result, ` ${RUNTIME}.returning((`, '))');
}

/** The engine keeps no line for a loop with nothing in it, and gives that of the last property read before it. */
function giveLineToLoop(loop: AnyNode, rewriting: Rewriting): void {
  if (rewriting.parent?.type !== 'LabeledStatement') rewriting.wrap(loop, `{${RUNTIME}.entered;`, '}');
}

function isLoop(node: AnyNode): boolean {
  if (node.type === 'LabeledStatement') return isLoop(node.body);
  return node.type === 'WhileStatement' || node.type === 'DoWhileStatement' || node.type === 'ForStatement';
}

export const probeEntries: Pass = (node, rewriting) => {
  if (node.type === 'Program') {
    probeAheadOf(node.body, undefined, rewriting);
  } else if (isLoop(node)) {
    giveLineToLoop(node, rewriting);
  } else if (node.type === 'ThrowStatement') {
    rewriting.wrap(node.argument, ` ${RUNTIME}.throwing((`, '))');
  } else if (node.type === 'ImportExpression') {
    rewriting.wrap(node, `${RUNTIME}.imported((${RUNTIME}.importing(), `, '))');
  } else if (node.type === 'ReturnStatement') {
    if (node.argument) probeResult(node.argument, rewriting.enclosingFunction, rewriting);
  } else if (isFunction(node)) {
    const { start, body } = node;
    if (body.type !== 'BlockStatement') {
      probeResult(body, node, rewriting);
      rewriting.wrap(body, `(${probe(start, body.start, rewriting)}, `, ')');
    } else if (!probeAheadOf(body.body, start, rewriting)) {
      rewriting.prefix(body.end - 1, `;${probe(start, body.end, rewriting)}`);
    }
  }
};

/**
 * An await reports through the frame that async_context.ts gives it. That leaves out a rejected one that nothing
 * catches, so the whole body gets a `finally`, unless a block would change the scope of its functions.
 */
export const probeAwaits: Pass = (node, rewriting) => {
  if (!isFunction(node) || !framed.has(node) || node.body.type !== 'BlockStatement') return;
  const statements = node.body.body.filter((statement) => !('directive' in statement));
  if (statements.length === 0 || statements.some(({ type }) => type === 'FunctionDeclaration')) return;
  const body = { start: statements[0].start, end: statements[statements.length - 1].end };
  rewriting.wrap(body, 'try {', `} finally { ${FRAME}.resume(); }`);
};
