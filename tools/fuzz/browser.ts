// One real browser for many programs, driven as `phaseloop verify` drives it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromiumPath, firefoxPath } from '../browser.ts';
import { root } from '../project.ts';
import type { Observed } from './verify.ts';

export interface RealBrowser extends AsyncDisposable {
  observe(source: string, runs: number): Promise<Observed[]>;
}

export function startBrowser(host: string): RealBrowser {
  const program = { chromium: chromiumPath, firefox: firefoxPath }[host];
  if (!program) throw new Error(`${host} must be chromium or firefox, and on PATH`);
  const profile = mkdtempSync(join(tmpdir(), 'phaseloop-fuzz-'));
  const [order, path] = ['order.json', 'program.js'].map((name) => join(profile, name));
  writeFileSync(order, JSON.stringify({ browser: host, program, profile }));
  const driver = spawn(process.execPath, ['--no-warnings', join(root, 'app/commands/verify/driver/main.ts'), order], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const ended = once(driver, 'exit');
  const lines = createInterface(driver.stdout)[Symbol.asyncIterator]();
  return {
    async observe(source, runs) {
      writeFileSync(path, source);
      driver.stdin.write(`${JSON.stringify({ path, kind: 'script', runs, limit: 30_000 })}\n`);
      const printed: string[] = [];
      while (printed.length < runs) {
        const { stdout, error } = JSON.parse((await lines.next()).value ?? '{"error": "the driver has ended"}');
        if (error) throw new Error(error);
        printed.push(stdout);
      }
      const alike = Map.groupBy(printed, (stdout) => stdout);
      return Array.from(alike, ([stdout, all]) => ({ stdout, exitCode: 0, observed: all.length, steered: 0 }));
    },
    async [Symbol.asyncDispose]() {
      driver.stdin.end();
      await ended;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
