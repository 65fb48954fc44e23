// Lowers async generators to plain ones, which `runtime/async_generator.ts` drives at V8's cost in jobs:
//
//   async function* f(a) { await a; }
//   function f(_0) { return start({ *f(a) { yield awaiting(a); } }.f, this, arguments); }
//
// The inner function is a method, so it keeps the name without binding it, and may use `super`.
import type { AnyNode, MethodDefinition, Property, YieldExpression } from 'acorn';
import type { FunctionNode, Pass, Rewriting } from '../rewriting.ts';
import { awaitSpelling, ITERATION, isAsyncGenerator, respellAwait } from './awaits.ts';

const usingSuper = new WeakSet<AnyNode>();

function methodOf(node: FunctionNode, parent: AnyNode | undefined): MethodDefinition | Property | undefined {
  if (parent?.type === 'MethodDefinition' || (parent?.type === 'Property' && parent.method)) {
    return parent.value === node ? (parent as MethodDefinition | Property) : undefined;
  }
  return undefined;
}

function nameOf(node: FunctionNode, parent: AnyNode | undefined): string {
  if (node.id) return node.id.name;
  if (parent?.type === 'ExportDefaultDeclaration') return 'default';
  let target: AnyNode | undefined;
  if (parent?.type === 'VariableDeclarator') target = parent.id;
  else if (parent?.type === 'AssignmentExpression' || parent?.type === 'AssignmentPattern') target = parent.left;
  else if (parent && 'key' in parent && !('computed' in parent && parent.computed)) target = parent.key;
  return target?.type === 'Identifier' ? target.name : '';
}

/** As many parameters as the function's `length` counts. */
function placeholderParameters(node: FunctionNode): string {
  const optional = node.params.findIndex(({ type }) => type === 'AssignmentPattern' || type === 'RestElement');
  return Array.from({ length: optional < 0 ? node.params.length : optional }, (_, index) => `__${index}`).join();
}

/** Blanks `async` and `*` in a head, and returns where the head goes on. */
function blankModifiers(start: number, rewriting: Rewriting): number {
  let position = start;
  for (const word of ['static', 'async', 'function', '*']) {
    if (!rewriting.source.startsWith(word, position)) continue;
    if (word === 'async' || word === '*') rewriting.replace(position, position + word.length, ' ');
    position = rewriting.tokenAfter(position + word.length);
  }
  return position;
}

function lowerFunction(node: FunctionNode, rewriting: Rewriting): void {
  const { parent } = rewriting;
  const method = methodOf(node, parent);
  const afterModifiers = blankModifiers((method ?? node).start, rewriting);
  let parameters = node.start;
  if (!method) parameters = node.id ? rewriting.tokenAfter(node.id.end) : afterModifiers;

  const name = JSON.stringify(nameOf(node, parent));
  const home = usingSuper.has(node)
    ? `__proto__: ${ITERATION}.home((key) => super[key], (key, value) => { super[key] = value; }), `
    : '';
  // A sloppy outer function would box `this` on its way to a strict inner one.
  const isStrict = node.body.type === 'BlockStatement' && node.body.body.some(isUseStrict);
  rewriting.prefix(node.end - 1, `; if (${ITERATION}.awaitsAtEnd) yield ${ITERATION}.awaiting();`);
  rewriting.wrap(
    { start: parameters, end: node.end },
    `(${placeholderParameters(node)}) { ${isStrict ? "'use strict'; " : ''}return ${ITERATION}.start({ ${home}*${name}`,
    `}[${name}], this, arguments); }`,
  );

  if (node.type === 'FunctionDeclaration' && node.id) {
    rewriting.suffix(node.end, ` ${ITERATION}.brand(${node.id.name}, ${name});`);
  } else if (node.type === 'FunctionExpression' && !method) {
    rewriting.wrap(node, `${ITERATION}.brand(`, `, ${name})`);
  }
}

function isUseStrict(statement: AnyNode): boolean {
  return statement.type === 'ExpressionStatement' && statement.directive === 'use strict';
}

function lowerDelegation(node: YieldExpression, rewriting: Rewriting): void {
  if (!node.delegate) return;
  const star = rewriting.tokenAfter(node.start + 'yield'.length);
  rewriting.replace(star, star + 1, ` ${ITERATION}.delegate(`);
  rewriting.suffix(node.end, ')');
}

/** An empty function passed to another, which is how code gets hold of the intrinsic prototypes. */
function isSpecimen({ body }: FunctionNode, { parent }: Rewriting): boolean {
  return body.type === 'BlockStatement' && body.body.length === 0 && parent?.type === 'CallExpression';
}

export const lowerAsyncGenerators: Pass = (node, rewriting) => {
  switch (node.type) {
    case 'FunctionDeclaration':
    case 'FunctionExpression':
      if (isAsyncGenerator(node) && !isSpecimen(node, rewriting)) lowerFunction(node, rewriting);
      break;
    case 'Super': {
      const owner = rewriting.ancestors.findLast(
        ({ type }) => type === 'FunctionExpression' || type === 'PropertyDefinition' || type === 'StaticBlock',
      );
      if (owner) usingSuper.add(owner);
      break;
    }
    case 'AwaitExpression':
      if (isAsyncGenerator(rewriting.enclosingFunction)) respellAwait(node, rewriting);
      break;
    case 'YieldExpression':
      if (isAsyncGenerator(rewriting.enclosingFunction)) lowerDelegation(node, rewriting);
      break;
    case 'ReturnStatement':
      if (node.argument && isAsyncGenerator(rewriting.enclosingFunction)) {
        const [before, after] = awaitSpelling(rewriting);
        rewriting.wrap(node.argument, ` ${before}(`, `)${after}`);
      }
      break;
  }
};
