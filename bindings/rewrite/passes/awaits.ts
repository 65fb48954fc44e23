// How an `await` is spelled after rewriting. Passes that write one of their own ask here.
import type { AnyNode } from 'acorn';
import { type FunctionNode, isFunction, type Rewriting, RUNTIME } from '../rewriting.ts';

export const ITERATION = `${RUNTIME}.iteration`;

/** The local in which an async function keeps its async context while it is suspended. */
export const FRAME = '__frame';

/** The functions and programs whose awaits use FRAME, and which must therefore declare it. */
export const framed = new WeakSet<AnyNode>();

export function isAsyncGenerator(node: AnyNode | undefined): node is FunctionNode {
  return node !== undefined && isFunction(node) && node.async && node.generator;
}

/** The text before and after the operand. It never starts with a bracket, which could join the line above. */
export function awaitSpelling(rewriting: Rewriting): [string, string] {
  const owner = rewriting.enclosingFunction;
  const inGenerator = isAsyncGenerator(owner);
  const [before, after] = inGenerator ? [`${ITERATION}.resumed(yield ${ITERATION}.awaiting(`, '))'] : ['await (', ')'];
  // An async generator's driver carries its context, so it needs a frame only for probes.
  if (!rewriting.passNames.includes(inGenerator ? 'awaitProbes' : 'asyncContext')) return [before, after];
  framed.add(owner ?? rewriting.ancestors[0]);
  return [`${FRAME}.resume(${before}${FRAME}.suspend(`, `)${after})`];
}

export function respellAwait(node: AnyNode, rewriting: Rewriting): void {
  const [before, after] = awaitSpelling(rewriting);
  rewriting.replace(node.start, node.start + 'await'.length, before);
  rewriting.suffix(node.end, after);
}
