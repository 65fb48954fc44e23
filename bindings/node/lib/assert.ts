// Assertions that pass load nothing more than they need; the wording of failures is loaded by the first one.
import { defineLazy } from '../../common/properties.ts';
import type { Mode } from '../assert/equality.ts';

const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');
const failures = () => require('../assert/assertion_error.ts') as typeof import('../assert/assertion_error.ts');
const exceptions = () => require('../assert/exceptions.ts') as typeof import('../assert/exceptions.ts');
const show = (value: unknown): string => require('../../common/inspect.ts').inspect(value);

type Test = (actual: unknown, expected: unknown) => boolean;
type Assertion = (...args: unknown[]) => void;

// biome-ignore lint/suspicious/noDoubleEquals: this is what `assert.equal` means
const looselyEqual: Test = (a, b) => a == b || Object.is(a, b);
const deeply =
  (mode: Mode): Test =>
  (a, b) =>
    require('../assert/equality.ts').isDeepEqual(a, b, mode);
const not =
  (test: Test): Test =>
  (a, b) =>
    !test(a, b);
const named = (name: string, assertion: Assertion) => Object.defineProperty(assertion, 'name', { value: name });

function comparison(name: string, test: Test, operator = name): Assertion {
  return named(name, function compare(...args) {
    if (args.length < 2) throw errors().missingArgs('actual', 'expected');
    const [actual, expected, message] = args;
    if (!test(actual, expected)) failures().raise({ actual, expected, message, operator, stackStartFn: compare });
  });
}

function truthiness(name: string): Assertion {
  return named(name, function check(...args) {
    const [actual, message] = args;
    if (actual) return;
    const source =
      args.length > 0 && (message ?? null) === null && require('../assert/call_source.ts').callSource(check);
    const generated =
      args.length === 0
        ? 'No value argument passed to `assert.ok()`'
        : source && `The expression evaluated to a falsy value:\n\n  ${source}\n`;
    failures().raise({ actual, expected: true, message, operator: '==', stackStartFn: check }, generated || undefined);
  });
}

function matching(operator: string, wanted: boolean): Assertion {
  return named(operator, function check(actual, expected, message) {
    if (!(expected instanceof RegExp)) throw errors().invalidArgType('regexp', 'RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === wanted) return;
    const generated =
      typeof actual === 'string'
        ? `The input ${wanted ? 'did' : 'was expected to'} not match the regular expression ${show(expected)}. Input:\n\n${show(actual)}\n`
        : `The "string" argument must be of type string. Received type ${typeof actual} (${show(actual)})`;
    failures().raise({ actual, expected, message, operator, stackStartFn: check }, generated);
  });
}

function fail(message?: unknown): void {
  failures().raise({ message, operator: 'fail', stackStartFn: fail }, 'Failed');
}

function ifError(actual: Error | null | undefined): void {
  if (actual === null || actual === undefined) return;
  const detail = typeof actual.message === 'string' ? actual.message || actual.constructor?.name : show(actual);
  const message = `ifError got unwanted exception: ${detail}`;
  failures().raise({ actual, expected: null, message, operator: 'ifError', stackStartFn: ifError });
}

const ok = truthiness('ok');
const methods = {
  ok,
  fail,
  ifError,
  equal: comparison('equal', looselyEqual, '=='),
  notEqual: comparison('notEqual', not(looselyEqual), '!='),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', not(Object.is)),
  deepEqual: comparison('deepEqual', deeply('loose')),
  notDeepEqual: comparison('notDeepEqual', not(deeply('loose'))),
  deepStrictEqual: comparison('deepStrictEqual', deeply('strict')),
  notDeepStrictEqual: comparison('notDeepStrictEqual', not(deeply('strict'))),
  partialDeepStrictEqual: comparison('partialDeepStrictEqual', deeply('partial')),
  match: matching('match', true),
  doesNotMatch: matching('doesNotMatch', false),
};

const strict = Object.assign(truthiness('strict'), methods, {
  equal: methods.strictEqual,
  notEqual: methods.notStrictEqual,
  deepEqual: methods.deepStrictEqual,
  notDeepEqual: methods.notDeepStrictEqual,
});

for (const flavour of [Object.assign(ok, methods), strict]) {
  Object.assign(flavour, { strict });
  defineLazy(flavour, {
    AssertionError: () => failures().AssertionError,
    throws: () => exceptions().throws,
    doesNotThrow: () => exceptions().doesNotThrow,
    rejects: () => exceptions().rejects,
    doesNotReject: () => exceptions().doesNotReject,
  });
}

export default ok;
