// The common ground of Jest and Vitest: declaring suites, tests and hooks.
import { defineLazy } from '../common/properties.ts';
import { Runner } from './runner.ts';
import { untilDone } from './step.ts';
import { type Attempt, type HookKind, type Options, type Step, skipped } from './tree.ts';

type Body = (...args: unknown[]) => unknown;
type Declare = (name: string, options: Options, body: Body | undefined, row?: unknown[]) => void;

const assertions = () => require('./expect.ts') as typeof import('./expect.ts');

/** Fills `%s` and its like, `%#` and `$name` from a row of `each`. */
function titleOf(template: string, row: unknown[], index: number): string {
  const { formatLog } = require('../common/console.ts') as typeof import('../common/console.ts');
  const values = [...row];
  const fields = Object(row[0]);
  return template.replace(/%[sdifjop#%]|\$(\w+)/g, (mark, field) => {
    if (field) return field in fields ? formatLog('%s', fields[field]) : mark;
    if (mark === '%#' || mark === '%%') return mark === '%#' ? `${index}` : '%';
    return values.length > 0 ? formatLog(mark === '%p' ? '%O' : mark, values.shift()) : mark;
  });
}

/** The rows of `each([...])`, or of a tagged table whose first line names its columns. */
function rowsOf(table: unknown[], cells: unknown[]): unknown[][] {
  if (!('raw' in table)) return table.map((row) => (Array.isArray(row) ? row : [row]));
  const columns = String(table[0])
    .split('|')
    .map((column) => column.trim());
  return Array.from({ length: cells.length / columns.length }, (_, row) => [
    Object.fromEntries(columns.map((column, index) => [column, cells[row * columns.length + index]])),
  ]);
}

/** `test` or `describe`, with modifiers that chain in any order. */
function chainable(declare: Declare, base: Options = {}): Body {
  function call(name: unknown, rest: unknown[], row?: unknown[]): void {
    const body = rest.find((argument) => typeof argument === 'function') as Body | undefined;
    const given = rest.find((argument) => typeof argument !== 'function');
    const { skip, only, todo, ...options } = Object(typeof given === 'number' ? { timeout: given } : given);
    const mode = (skip && 'skip') || (todo && 'todo') || (only && 'only') || base.mode;
    declare(typeof name === 'function' ? name.name : String(name), { ...base, ...options, mode }, body, row);
  }
  const also = (options: Options) => chainable(declare, { ...base, ...options });
  const api = Object.assign((name: unknown, ...rest: unknown[]) => call(name, rest), {
    each:
      (table: unknown[], ...cells: unknown[]) =>
      (name: string, ...rest: unknown[]) => {
        for (const [index, row] of rowsOf(table, cells).entries()) call(titleOf(name, row, index), rest, row);
      },
    skipIf: (condition: unknown) => also(condition ? { mode: 'skip' } : {}),
    runIf: (condition: unknown) => also(condition ? {} : { mode: 'skip' }),
  });
  defineLazy(api, {
    skip: () => also({ mode: 'skip' }),
    only: () => also({ mode: 'only' }),
    todo: () => also({ mode: 'todo' }),
    concurrent: () => also({ concurrent: true }),
    sequential: () => also({ concurrent: false }),
    failing: () => also({ fails: true }),
    fails: () => also({ fails: true }),
  });
  return api;
}

function vitestContext({ test, afterwards }: Attempt): object {
  const context = {
    task: { name: test?.name },
    onTestFinished: (cleanUp: Body) => afterwards({ run: () => cleanUp() }),
    skip() {
      throw skipped;
    },
  };
  defineLazy(context, { expect: () => assertions().expect });
  return context;
}

export function jestApi(dialect: 'jest' | 'vitest'): Record<string, unknown> {
  const isVitest = dialect === 'vitest';
  const runner = new Runner({
    defaultTimeout: 5000,
    startsInCheckPhase: true,
    yieldsBetweenSteps: false,
    afterHooksLastFirst: isVitest,
    endsProcess: true,
  });
  let current: Attempt | undefined;
  let expectLoaded = false;

  // One more parameter than the row fills is `done` in Jest, and the context in Vitest.
  function invoke(body: Body, attempt: Attempt, row: unknown[] = []): unknown {
    current = attempt;
    if (body.length <= row.length) return body(...row);
    return isVitest ? body(...row, vitestContext(attempt)) : untilDone((done) => body(...row, done));
  }

  const test = chainable((name, options, body, row) => {
    const run = (attempt: Attempt) => {
      if (expectLoaded) attempt.afterwards({ run: assertions().countAssertions() });
      return invoke(body as Body, attempt, row);
    };
    runner.addTest(name, options, body && { run });
  });
  const describe = chainable((name, options, body, row = []) => runner.addSuite(name, options, () => body?.(...row)));

  const hook = (kind: HookKind) => (body: Body, timeout?: number) => {
    // In Vitest, a function that a `before` hook returns is its clean-up.
    const run: Step['run'] = (attempt) => {
      const keep = (result: unknown) => {
        if (isVitest && kind.startsWith('before') && typeof result === 'function')
          attempt.afterwards({ run: () => result() });
      };
      const result = invoke(body, attempt) as PromiseLike<unknown> | undefined;
      return typeof result?.then === 'function' ? result.then(keep) : keep(result);
    };
    runner.addHook(kind, { run, timeout });
  };

  const api: Record<string, unknown> = {
    describe,
    test,
    it: test,
    beforeAll: hook('beforeAll'),
    afterAll: hook('afterAll'),
    beforeEach: hook('beforeEach'),
    afterEach: hook('afterEach'),
  };
  const modifier = (of: Body, name: string) => () => Reflect.get(of, name);
  defineLazy(api, {
    expect() {
      expectLoaded = true;
      return assertions().expect;
    },
    [isVitest ? 'vi' : 'jest']: () => require('./jest_object.ts').jestObject(isVitest ? 'vi' : 'jest', runner.root),
    ...(isVitest
      ? {
          suite: () => describe,
          assert: () => assertions().assert,
          onTestFinished: () => (cleanUp: Body) => current?.afterwards({ run: () => cleanUp() }),
        }
      : {
          xit: modifier(test, 'skip'),
          xtest: modifier(test, 'skip'),
          fit: modifier(test, 'only'),
          xdescribe: modifier(describe, 'skip'),
          fdescribe: modifier(describe, 'only'),
        }),
  });
  return api;
}
