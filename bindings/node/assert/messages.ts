// The wording of a failed comparison, as Node 24 has it.
import { diffArrays } from 'diff';
import { inspect } from '../../common/inspect.ts';

const headings: Record<string, string> = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  partialDeepStrictEqual: 'Expected values to be partially and strictly deep-equal:',
};
const legend = '+ actual - expected';

const isObject = (value: unknown): boolean => typeof value === 'object' && value !== null;
const shorten = (text: string, limit: number) => (text.length > limit ? `${text.slice(0, limit - 3)}...` : text);

/** Two errors are compared without their stacks, which always differ. */
function withoutStack(value: unknown): unknown {
  if (!(value instanceof Error)) return value;
  const copy = Object.assign(Object.create(Object.getPrototypeOf(value)), value);
  if (Object.hasOwn(value, 'cause')) Object.defineProperty(copy, 'cause', { value: withoutStack(value.cause) });
  return Object.defineProperty(copy, 'message', { value: value.message });
}

function spelledOut(value: unknown): string {
  return inspect(value, {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: null,
    sorted: true,
    getters: true,
  });
}

function oneLineDifference(actual: string, expected: string, quotes: number): string {
  const length = actual.length + expected.length;
  if (length - quotes <= 12 && !(actual === '-0' && expected === '0')) return `\n${actual} !== ${expected}`;
  const firstChange = actual.split('').findIndex((character, index) => character !== expected[index]);
  const pointer = length <= 80 && firstChange >= 3 ? `\n${' '.repeat(firstChange + 2)}^` : '';
  return `${legend}\n\n+ ${actual}\n- ${expected}${pointer}`;
}

function lineDifference(actual: string[], expected: string[], ignoreCommas: boolean): string {
  const comparator = (a: string, b: string) => a === b || (ignoreCommas && (`${a},` === b || a === `${b},`));
  const lines: string[] = [];
  let skipped = false;
  let at = 0;
  const changes = diffArrays(actual, expected, { comparator });
  for (const { added, removed, value } of changes) {
    // A line that both sides have is shown with its comma if either has one.
    const common = (line: string, index: number) => `  ${actual[at + index].endsWith(',') ? actual[at + index] : line}`;
    const run = value.map(added || removed ? (line) => `${added ? '-' : '+'} ${line}` : common);
    if (!added) at += value.length;
    if (!added && !removed && run.length > 7) {
      const atEnd = value === changes.at(-1)?.value;
      run.splice(5, run.length - (atEnd ? 5 : 6), ...(atEnd ? [] : ['...']));
      skipped ||= !atEnd;
    }
    lines.push(...run);
  }
  return `${legend}${skipped ? '\n... Skipped lines' : ''}\n\n${lines.join('\n')}`;
}

function difference(actual: unknown, expected: unknown, operator: string, custom?: string): string {
  const [actualLines, expectedLines] = [actual, expected].map((value) => spelledOut(value).split('\n'));
  const bothObjects = isObject(actual) && isObject(expected);
  const byReference =
    operator === 'strictEqual' && (bothObjects || [actual, expected].every((v) => typeof v === 'function'));
  const heading =
    custom || (byReference ? 'Expected "actual" to be reference-equal to "expected":' : headings[operator]);

  if (!bothObjects && actualLines.length === 1 && expectedLines.length === 1) {
    const quotes = [actual, expected].filter((value) => typeof value === 'string').length * 2;
    return `${heading}\n${oneLineDifference(actualLines[0], expectedLines[0], quotes)}\n`;
  }
  if (actualLines.join('\n') === expectedLines.join('\n')) {
    return `${custom || 'Values have same structure but are not reference-equal:'}\n\n${actualLines.join('\n')}\n`;
  }
  return `${heading}\n${lineDifference(actualLines, expectedLines, isObject(actual))}\n`;
}

function unwantedMatch(actual: unknown, operator: string): string {
  let heading = 'Expected "actual" not to be strictly deep-equal to:';
  if (operator === 'notStrictEqual') {
    heading =
      Object(actual) === actual
        ? 'Expected "actual" not to be reference-equal to "expected":'
        : 'Expected "actual" to be strictly unequal to:';
  }
  const lines = spelledOut(actual).split('\n');
  if (lines.length === 1) return `${heading}${lines[0].length > 5 ? '\n\n' : ' '}${lines[0]}`;
  return `${heading}\n\n${(lines.length > 50 ? [...lines.slice(0, 46), '...'] : lines).join('\n')}\n`;
}

/** The message of an AssertionError. A `custom` one replaces the heading of a difference, and the whole of any other. */
export function describeFailure(actual: unknown, expected: unknown, operator: string, custom?: string): string {
  const bothErrors = actual instanceof Error && expected instanceof Error;
  const [left, right] = bothErrors ? [actual, expected].map(withoutStack) : [actual, expected];
  if (Object.hasOwn(headings, operator)) return difference(left, right, operator, custom);
  if (custom !== undefined) return custom;
  if (operator === 'notStrictEqual' || operator === 'notDeepStrictEqual') return unwantedMatch(left, operator);

  const [a, b] = [left, right].map((value) => shorten(spelledOut(value), 512));
  if (operator === 'deepEqual')
    return `Expected values to be loosely deep-equal:\n\n${a}\n\nshould loosely deep-equal\n\n${b}`;
  if (operator !== 'notDeepEqual') return `${a} ${operator} ${b}`;
  if (a === b) return `Expected "actual" not to be loosely deep-equal to:\n\n${a}`;
  return `Expected values not to be loosely deep-equal:\n\n${a}\n\nshould not loosely deep-equal\n\n${b}`;
}
