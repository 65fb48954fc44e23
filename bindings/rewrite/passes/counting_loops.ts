// Gives a loop that only counts and sums, the usual way to block in a demo, the time that V8 takes. The loop stays as
// written. Its test first asks `runtime/counting_loop.ts` to move the variables to just before the end:
//
//   for (let i = 0; i < n; i++) sum += i;
//   for (let i = 0; far(i, n) && ([i, sum] = skipLoop(i, n, 1, [[sum, 1, 0]])), i < n; i++) sum += i;
import type { AnyNode, Expression, ForStatement, WhileStatement } from 'acorn';
import { type Pass, RUNTIME } from '../rewriting.ts';

/** Shorter loops simply run. */
const FEWEST_SKIPPED = 1000;

const COMPARISONS = new Set(['<', '<=', '>', '>=', '!=', '!==']);

/** `name += slope * counter + offset`, once an iteration. */
interface Increment {
  name: string;
  slope: number;
  offset: number;
}

function unwrap(node: AnyNode): AnyNode {
  return node.type === 'ParenthesizedExpression' ? unwrap(node.expression) : node;
}

function isNamed(node: AnyNode, name: string): boolean {
  return node.type === 'Identifier' && node.name === name;
}

/** The variables that an expression reads, or undefined if it may do more than arithmetic. */
function operandsOf(wrapped: AnyNode): string[] | undefined {
  const node = unwrap(wrapped);
  const all = (parts: AnyNode[]): string[] | undefined => {
    const operands = parts.map(operandsOf);
    return operands.includes(undefined) ? undefined : (operands as string[][]).flat();
  };
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'number' ? [] : undefined;
    case 'Identifier':
      return [node.name];
    case 'UnaryExpression':
      return '+-~'.includes(node.operator) ? operandsOf(node.argument) : undefined;
    case 'BinaryExpression':
      return node.operator.startsWith('in') ? undefined : all([node.left, node.right]);
    case 'CallExpression': {
      const { callee } = node;
      const isMath = callee.type === 'MemberExpression' && !callee.computed && isNamed(callee.object, 'Math');
      return isMath ? all(node.arguments) : undefined;
    }
    default:
      return undefined;
  }
}

/** An expression as `[slope, offset]` in the counter, if it is linear in it with whole coefficients. */
function linear(wrapped: AnyNode, counter: string): [number, number] | undefined {
  const node = unwrap(wrapped);
  if (isNamed(node, counter)) return [1, 0];
  if (node.type === 'Literal') return Number.isSafeInteger(node.value) ? [0, node.value as number] : undefined;
  if (node.type !== 'BinaryExpression') return undefined;
  const left = linear(node.left, counter);
  const right = linear(node.right, counter);
  if (!left || !right) return undefined;
  if (node.operator === '+') return [left[0] + right[0], left[1] + right[1]];
  if (node.operator === '-') return [left[0] - right[0], left[1] - right[1]];
  if (node.operator !== '*' || (left[0] !== 0 && right[0] !== 0)) return undefined;
  return [left[0] * right[1] + right[0] * left[1], left[1] * right[1]];
}

/** Reads `x++`, `x -= term` and `x = x + term`. */
function incrementOf(node: AnyNode, counter: string): Increment | undefined {
  if (node.type === 'UpdateExpression' && node.argument.type === 'Identifier') {
    return { name: node.argument.name, slope: 0, offset: node.operator === '++' ? 1 : -1 };
  }
  if (node.type !== 'AssignmentExpression' || node.left.type !== 'Identifier') return undefined;
  const { name } = node.left;
  let operator = node.operator.slice(0, -1);
  let term: AnyNode = unwrap(node.right);
  if (operator === '' && term.type === 'BinaryExpression' && isNamed(term.left, name)) {
    operator = term.operator;
    term = term.right;
  }
  const coefficients = linear(term, counter);
  if (!coefficients || (operator !== '+' && operator !== '-')) return undefined;
  const sign = operator === '+' ? 1 : -1;
  return { name, slope: sign * coefficients[0], offset: sign * coefficients[1] };
}

/** The expressions that a body evaluates, in order, or undefined if it holds any other statement. */
function expressionsOf(node: AnyNode): AnyNode[] | undefined {
  if (node.type === 'EmptyStatement') return [];
  if (node.type === 'ExpressionStatement') return expressionsOf(node.expression);
  if (node.type !== 'BlockStatement' && node.type !== 'SequenceExpression') {
    return /Statement|Declaration/.test(node.type) ? undefined : [unwrap(node)];
  }
  const parts = (node.type === 'BlockStatement' ? node.body : node.expressions).map(expressionsOf);
  return parts.includes(undefined) ? undefined : (parts as AnyNode[][]).flat();
}

interface Test {
  counter: string;
  comparison: string;
  bound: Expression | undefined;
  /** For `while (i++ < n)` and `while (n--)`. */
  update: AnyNode | undefined;
}

function readTest(test: AnyNode): Test | undefined {
  const isComparison = test.type === 'BinaryExpression' && COMPARISONS.has(test.operator);
  const left = isComparison ? test.left : test;
  const variable = left.type === 'UpdateExpression' ? left.argument : left;
  if (variable.type !== 'Identifier') return undefined;
  return {
    counter: variable.name,
    comparison: isComparison ? test.operator : '!==',
    bound: isComparison ? test.right : undefined,
    update: left === variable ? undefined : left,
  };
}

/** The expression that skips a loop, or undefined if the loop does more than count and sum. */
function skipFor(loop: ForStatement | WhileStatement, test: Test, source: string): string | undefined {
  const { counter } = test;
  const body = expressionsOf(loop.body);
  const update = loop.type === 'ForStatement' && loop.update ? expressionsOf(loop.update) : [];
  const boundOperands = test.bound ? operandsOf(test.bound) : [];
  if (!body || !update || !boundOperands) return undefined;

  let step = 0;
  const sums: Increment[] = [];
  const read = [...boundOperands];
  for (const expression of [...(test.update ? [test.update] : []), ...body, ...update]) {
    const increment = incrementOf(expression, counter);
    const operands = operandsOf(expression);
    if (operands) read.push(...operands);
    else if (!increment || sums.some(({ name }) => name === increment.name)) return undefined;
    else if (increment.name !== counter) sums.push({ ...increment, offset: increment.offset + increment.slope * step });
    else if (increment.slope === 0) step += increment.offset;
    else return undefined;
  }
  const changed = [counter, ...sums.map(({ name }) => name)];
  const bound = test.bound ? source.slice(test.bound.start, test.bound.end) : '0';
  if (step === 0 || changed.some((name) => boundOperands.includes(name)) || /\n|random/.test(bound)) return undefined;

  const guards = [...new Set([...changed, ...read])].map((name) => `typeof ${name} === 'number'`);
  // With the bound ahead, only a test that fails at once keeps the loop from running up to it.
  guards.push(`${counter} ${test.comparison} (${bound})`, `((${bound}) - ${counter}) / ${step} > ${FEWEST_SKIPPED}`);
  const terms = sums.map(({ name, slope, offset }) => `[${name}, ${slope}, ${offset}]`);
  const call = `${RUNTIME}.skipLoop(${counter}, (${bound}), ${step}, [${terms.join()}])`;
  return `${guards.join(' && ')} && ([${changed.join()}] = ${call}), `;
}

export const skipCountingLoops: Pass = (node, rewriting) => {
  if ((node.type !== 'ForStatement' && node.type !== 'WhileStatement') || !node.test) return;
  const test = readTest(unwrap(node.test));
  const skip = test && skipFor(node, test, rewriting.source);
  if (skip && rewriting.isWhole(node.test.start, node.end)) rewriting.prefix(node.test.start, skip);
};
