import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import { run } from 'node:test';
import type { Counts } from './main.ts';

const indent = (text: string) => text.trimEnd().replace(/^/gm, '    ');

/** Prints a line for each file, and the details of failed and skipped tests alone: thousands pass. */
export async function runScriptTests(files: string[]): Promise<Counts> {
  const counts = { passed: 0, failed: 0, skipped: 0 };
  const execArgv = ['--disable-warning=MODULE_TYPELESS_PACKAGE_JSON'];
  for await (const { type, data } of run({ files, execArgv, concurrency: availableParallelism() })) {
    if (type === 'test:stderr' || type === 'test:stdout') {
      process.stdout.write(data.message);
    } else if (type === 'test:summary' && data.file) {
      const seconds = (data.duration_ms / 1000).toFixed(1);
      console.log(
        `${data.success ? 'ok  ' : 'FAIL'} ${relative('.', data.file)} (${data.counts.tests} in ${seconds} s)`,
      );
    } else if (type === 'test:pass' && (data.skip || data.todo)) {
      counts.skipped++;
      console.log(`skip ${data.name}: ${data.skip ?? data.todo}`);
    } else if (type === 'test:pass' && data.details.type !== 'suite') {
      counts.passed++;
    } else if (type === 'test:fail' && data.details.error.failureType !== 'subtestsFailed') {
      counts.failed++;
      const { cause, message } = data.details.error;
      console.log(`FAIL ${data.name} (${relative('.', data.file)}:${data.line})\n${indent(cause?.message ?? message)}`);
    }
  }
  return counts;
}
