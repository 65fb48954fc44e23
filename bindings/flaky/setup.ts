// Readies the realm for a file that calls describe, it or test without declaring them.
import { defineLazy } from '../common/properties.ts';
import { packageAround } from '../modules/packages.ts';
import { settings } from '../modules/settings.ts';

type Dialect = 'mocha' | 'jest' | 'vitest';

const mochaWords =
  /['"](chai|mocha)['"]|\bthis\.timeout\(|^\s*(before|after|context|suiteSetup|suiteTeardown)\(|^\s*suite\(['"`]/m;

/** By what the file itself uses, and failing that by what its project depends on. */
function dialectOf(source: string, path: string): Dialect {
  if (/['"]vitest['"]|\bvi\.\w/.test(source)) return 'vitest';
  if (/['"]@jest\/globals['"]|\bjest\.\w/.test(source)) return 'jest';
  const manifest = JSON.stringify((path.startsWith('/') && packageAround(path)?.manifest) || {});
  const installed = (['vitest', 'jest', 'mocha'] as const).filter((name) => manifest.includes(`"${name}":`));
  if (/['"]mocha['"]/.test(source)) return 'mocha';
  if (installed.length === 1) return installed[0];
  if (mochaWords.test(source)) return 'mocha';
  return installed[0] ?? (/\bexpect\(|^\s*(test|beforeAll|afterAll)\b/m.test(source) ? 'jest' : 'mocha');
}

function apiOf(dialect: Dialect): Record<string, unknown> {
  if (dialect === 'mocha') return require('./mocha/api.ts').api;
  process.env.NODE_ENV ??= 'test';
  if (dialect === 'jest') process.env.JEST_WORKER_ID = '1';
  else Object.assign(process.env, { TEST: 'true', VITEST: 'true' });
  return dialect === 'jest' ? require('./jest/api.ts').api : require('./vitest/api.ts').api;
}

export function prepareForTests(source: string, path: string): void {
  settings.likeTestRunner = true;
  if (/['"]node:test['"]/.test(source)) return;
  const dialect = dialectOf(source, path);
  const api = apiOf(dialect);
  defineLazy(globalThis, Object.fromEntries(Object.keys(api).map((name) => [name, () => api[name]])), false);
  for (const name of ['mocha', 'vitest', '@jest/globals']) settings.standIns.set(name, () => api);
  // Loaded now, it is loaded once for all the runs of a search.
  if (dialect !== 'mocha' && source.includes('expect')) void api.expect;
}
