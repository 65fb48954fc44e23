// One test's write lands in the next. After https://github.com/SignalK/signalk-server/issues/2849
import { mkdtempSync } from 'node:fs';
import { readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, it } from 'vitest';

const folder: string = mkdtempSync(join(tmpdir(), 'config-'));

async function stopServer(): Promise<string> {
  void writeFile(join(folder, 'plugin.json'), '{}');
  return 'stopped';
}

beforeEach(async () => {
  for (const name of await readdir(folder)) await rm(join(folder, name));
});

it('stops', async () => {
  await expect(stopServer()).resolves.toBe('stopped');
});

it('starts with an empty folder', async () => {
  expect(await readdir(folder)).toHaveLength(0);
});
