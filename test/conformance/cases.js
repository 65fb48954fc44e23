import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { root, sanitized } from '../support/phaseloop.js';

const folder = 'test/cases';
const read = (path) => readFileSync(join(root, path), 'utf8');
const wanted = new RegExp(process.env.PHASELOOP_CASES ?? '');
const knownMisses = JSON.parse(read('test/conformance/known_misses.json'));

/** What the case needs on the command line. Input comes when test/oracle/record gives it. */
function flagsFor(source) {
  const actions = [...source.matchAll(/^(?:\/\/|<!--) Input: (.*?)(?: -->)?$/gm)].flatMap(([, line]) =>
    line.split(', '),
  );
  const inputs = actions.map((action, index) => `--input=${action} @${200 + 180 * index}ms`);
  return source.includes('child_process') ? ['--allow-effects', ...inputs] : inputs;
}

function recordedRuns(file) {
  const { dir, name } = parse(file);
  const path = join(folder, file);
  const recordings = JSON.parse(read(join(folder, dir, `${name}.json`)));
  const hosts = Object.keys(recordings).map((host) => [host, [recordings[host]]]);
  if (recordings.chromium && recordings.firefox) hosts.push(['browser', [recordings.chromium, recordings.firefox]]);
  return hosts.map(([host, recordings]) => ({
    title: `${name} on ${host}`,
    name,
    path,
    host,
    recordings,
    effects: flagsFor(read(path)),
    knownMiss: (check) =>
      knownMisses.find((miss) => miss.case === name && miss.hosts.includes(host) && miss.checks.includes(check)),
  }));
}

/**
 * Every case on every host that it was recorded on, or under the sanitizers on one of them in turn. `recordings` has a
 * list of orders for each real runtime.
 */
export const cases = ['.', 'react18']
  .flatMap((part) => readdirSync(join(root, folder, part)).map((file) => join(part, file)))
  .filter((file) => /\.(m?js|[jt]sx|html)$/.test(file) && wanted.test(file))
  .map(recordedRuns)
  .flatMap((runs, index) => (sanitized ? runs[index % runs.length] : runs));

/** An outcome as one line, to compare and to show. */
export const outcome = ({ stdout, exitCode }) => `${JSON.stringify(stdout)} exit ${exitCode}`;

export const recordedOutcomes = ({ recordings }) => [...new Set(recordings.flat().map(outcome))];
