// A sleep stands in for waiting on a write. After https://github.com/griffinwork40/agent-afk/issues/917
import { mkdtempSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';

interface Job {
  id: number;
}

function register(folder: string, job: Job): void {
  void writeFile(join(folder, 'meta.json'), JSON.stringify(job));
}

test('a registered job is on disk', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'jobs-'));
  register(folder, { id: 7 });
  const check = () => expect(JSON.parse(readFileSync(join(folder, 'meta.json'), 'utf8'))).toEqual({ id: 7 });
  await new Promise((resolve) => setTimeout(resolve, 100));
  check();
});
