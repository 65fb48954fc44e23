// Readies the realm for a file that calls describe, it or test without declaring them.
import { defineLazy } from '../common/properties.ts';
import { packageAround } from '../modules/packages.ts';
import { settings } from '../modules/settings.ts';

type Dialect = 'mocha' | 'jest' | 'vitest';

/** By what the file itself uses, and failing that by what its project depends on. */
function dialectOf(source: string, path: string): Dialect {
  if (/['"]vitest['"]|\bvi\.\w/.test(source)) return 'vitest';
  if (/['"]@jest\/globals['"]|\bjest\.\w/.test(source)) return 'jest';
  if (/['"](chai|mocha)['"]|\bthis\.timeout\(|^\s*(before|after|context)\(/m.test(source)) return 'mocha';
  const manifest = JSON.stringify((path.startsWith('/') && packageAround(path)?.manifest) || {});
  const installed = (['vitest', 'jest', 'mocha'] as const).find((name) => manifest.includes(`"${name}":`));
  return installed ?? (/\bexpect\(|^\s*(test|beforeAll|afterAll)\b/m.test(source) ? 'jest' : 'mocha');
}

export function prepareForTests(source: string, path: string): void {
  settings.likeTestRunner = true;
  if (/['"]node:test['"]/.test(source)) return;
  const dialect = dialectOf(source, path);
  const api: Record<string, unknown> =
    dialect === 'mocha' ? require('./mocha.ts').mochaApi() : require('./jest.ts').jestApi(dialect);
  defineLazy(globalThis, Object.fromEntries(Object.keys(api).map((name) => [name, () => api[name]])), false);
  for (const name of ['mocha', 'vitest', '@jest/globals']) settings.standIns.set(name, () => api);
  // Loaded now, it is loaded once for all the runs of a search.
  if (dialect !== 'mocha' && source.includes('expect')) void api.expect;
}
