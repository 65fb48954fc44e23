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
  const usesPackages = /(from|import) '[a-z]/.test(read(path)) && name.startsWith('page-');
  if (recordings.chromium && recordings.firefox && !name.startsWith('page-'))
    hosts.push(['browser', [recordings.chromium, recordings.firefox]]);
  return hosts.map(([host, recordings]) => ({
    title: `${name} on ${host}`,
    name,
    path,
    host,
    recordings,
    usesPackages,
    effects: flagsFor(read(path)),
    knownMiss: (check) =>
      knownMisses.find((miss) => miss.case === name && miss.hosts.includes(host) && miss.checks.includes(check)),
  }));
}

const runsByCase = ['.', 'react18']
  .flatMap((part) => readdirSync(join(root, folder, part)).map((file) => join(part, file)))
  .filter((file) => /\.(m?js|[jt]sx|html)$/.test(file) && wanted.test(file))
  .map(recordedRuns);

/** Each case on so many of its hosts, which take turns. `recordings` has a list of orders for each real runtime. */
export function casesOn(mostHosts) {
  const count = process.env.PHASELOOP_ALL_HOSTS ? Number.POSITIVE_INFINITY : sanitized ? 1 : mostHosts;
  return runsByCase.flatMap((runs, turn) => {
    // A framework is slow to load, so those cases take turns too.
    if (runs[0].usesPackages && Number.isFinite(count)) return turn % 3 === 0 ? runs[turn % runs.length] : [];
    const stride = Math.ceil(runs.length / count) || 1;
    return runs.filter((_, index) => (index + turn) % stride === 0);
  });
}

export const cases = casesOn(Number.POSITIVE_INFINITY);

/** An outcome as one line, to compare and to show. */
export const outcome = ({ stdout, exitCode }) => `${JSON.stringify(stdout)} exit ${exitCode}`;

export const recordedOutcomes = ({ recordings }) => [...new Set(recordings.flat().map(outcome))];
