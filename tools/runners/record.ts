// Saves, beside each file of test/flaky/programs, what its real runner makes of it.

import { spawnSync } from 'node:child_process';
import { cpSync, globSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { readJson, root } from '../project.ts';

type Verdicts = [title: string, status: string][];

interface RealRunner {
  /** Node's arguments, with which the runner writes its report to a file named `report`. */
  args: string;
  read(report: string): Verdicts;
}

function readJestReport(report: string): Verdicts {
  const tests: { title: string; status: string }[] = JSON.parse(report).testResults[0].assertionResults;
  return tests.map(({ title, status }) => [title, status === 'passed' || status === 'failed' ? status : 'skipped']);
}

/** Mocha lists a failed hook as a test, and one that fails late as both passed and failed. */
function readMochaReport(report: string): Verdicts {
  const lists: Record<string, { title: string }[]> = JSON.parse(report);
  return Object.entries({ pending: 'skipped', passes: 'passed', failures: 'failed' })
    .flatMap(([list, status]): Verdicts => lists[list].map(({ title }) => [title, status]))
    .filter(([title]) => !/^"\w+ \w+" hook/.test(title));
}

function readTap(report: string): Verdicts {
  const points = report.matchAll(
    /^ *(ok|not ok) \d+ - (.*?)( # SKIP.*| # TODO.*| # EXPECTED FAILURE.*)?\n[\s\S]*?type: '(\w+)'/gm,
  );
  return [...points]
    .filter((point) => point[4] === 'test')
    .map(([, result, title, mark]) => [
      title,
      /SKIP|TODO/.test(mark) ? 'skipped' : result === 'ok' ? 'passed' : 'failed',
    ]);
}

const runners: Record<string, RealRunner> = {
  jest: { args: '../node_modules/jest/bin/jest.js --transform={} --json --outputFile=report', read: readJestReport },
  vitest: { args: '../node_modules/vitest/vitest.mjs run --reporter=json --outputFile=report', read: readJestReport },
  mocha: { args: '../node_modules/mocha/bin/mocha.js -R json -O output=report', read: readMochaReport },
  node: { args: '--test-reporter=tap --test-reporter-destination=report', read: readTap },
};

/** `packages` is the node_modules folder that has the runners. Records the files whose path contains one of `names`. */
export function record(packages: string, names: string[], programs = join(root, 'test/flaky/programs')): void {
  const copy = mkdtempSync(join(tmpdir(), 'phaseloop-'));
  cpSync(programs, copy, { recursive: true });
  symlinkSync(packages, join(copy, 'node_modules'));
  for (const file of globSync('*/*.spec.?js', { cwd: programs })) {
    if (names.length > 0 && !names.some((name) => file.includes(name))) continue;
    const name = dirname(file);
    const cwd = join(copy, name);
    const source = readFileSync(join(programs, file), 'utf8');
    const extra = name === 'mocha' && /^suite\(/m.test(source) ? ['--ui', 'tdd'] : [];
    const args = [...runners[name].args.split(' '), ...extra, basename(file)];
    const { stdout, status } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8', timeout: 60_000 });
    const recording = {
      runner: `${name} ${name === 'node' ? process.versions.node : readJson<{ version: string }>(packages, name, 'package.json').version}`,
      fails: status !== 0,
      tests: Object.fromEntries(runners[name].read(readFileSync(join(cwd, 'report'), 'utf8'))),
      notes: stdout.match(/(?<=^@).*/gm) ?? [],
    };
    rmSync(join(cwd, 'report'));
    writeFileSync(join(programs, file.replace(/spec\.\w+$/, 'json')), `${JSON.stringify(recording, null, 2)}\n`);
  }
  rmSync(copy, { recursive: true });
}
