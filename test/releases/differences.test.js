// Small ways in which releases differ. Each output is what the real release printed, and holds until the next one listed.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { phaseloopJson, runScript, sanitized } from '../support/phaseloop.js';

const programs = {
  'clearImmediate is given a timer': [
    `const timer = setTimeout(log, 5, 'timer');
    clearImmediate(timer);
    setImmediate(log, 'first');
    setTimeout(() => { log('later'); setImmediate(log, 'second'); setTimeout(process.exit, 10); }, 30);`,
    { 10: 'later first second', 22: 'later first second', 24: 'first timer later second' },
  ],
  'clearTimeout is given an immediate': [`clearTimeout(setImmediate(log, 'runs'));`, { 10: 'runs', 24: 'runs' }],
  'a timer that fired and was refreshed is cleared by its number': [
    `const timer = setTimeout(log, 2, 'fires');
    const number = +timer;
    setTimeout(() => { timer.refresh(); clearTimeout(number); }, 20);
    setTimeout(() => {}, 50);`,
    { 10: 'fires fires', 12: 'fires', 18: 'fires', 20: 'fires fires' },
  ],
  'a promised timer has a string for its delay': [
    `require('timers/promises').setTimeout('3', 'fires').then(log, (error) => log(error.code));`,
    { 18: 'fires', 20: 'ERR_INVALID_ARG_TYPE' },
  ],
  'the exit code is not an integer': [
    `for (const code of ['abc', 1.5, '3']) {
      try { process.exitCode = code; log(typeof process.exitCode); } catch (error) { log(error.code); }
    }`,
    {
      18: 'string number string, exit 3',
      20: 'ERR_INVALID_ARG_TYPE ERR_OUT_OF_RANGE string, exit 3',
      22: 'ERR_INVALID_ARG_TYPE ERR_OUT_OF_RANGE number, exit 3',
    },
  ],
  'the exit code is set before anything else of process is used': [
    `process.exitCode = 5; process.on('exit', log);`,
    { 10: '5, exit 5', 24: '5, exit 5' },
  ],
  'an uncaught error replaces the exit code': [
    `process.exitCode = 5; process.on('exit', log); throw new Error('lost');`,
    { 18: '1, exit 1', 24: '1, exit 1' },
  ],
  'process.exit is given undefined': ['process.exitCode = 4; process.exit(undefined);', { 18: ', exit 4', 20: '' }],
  'an exit listener leaves a rejection, and it is heard': [
    `process.on('exit', () => { Promise.reject(1); Promise.resolve('job').then(log); process.nextTick(log, 'tick'); });
    process.on('unhandledRejection', () => log('unhandled'));`,
    { 10: 'job unhandled', 24: 'job unhandled' },
  ],
  'an exit listener leaves a rejection, and nothing hears it': [
    `process.on('exit', () => { Promise.reject(new Error('late')); });`,
    { 14: '', 16: ', exit 1' },
  ],
  'a pipeline ends in standard error': [
    `const { pipeline, PassThrough } = require('stream');
    const source = new PassThrough();
    pipeline(source, process.stderr, () => log('done'));
    source.end('text');`,
    { 12: '', 14: 'done', 16: 'done', 24: 'done' },
  ],
  'a file that does not exist is read as a stream': [
    `const stream = require('fs').createReadStream('missing');
    for (const event of ['error', 'close']) stream.on(event, () => log(event));`,
    { 10: 'error', 14: 'error', 16: 'error close' },
  ],
};

for (const [title, [source, outputs]] of Object.entries(programs)) {
  describe(title, { concurrency: 2 }, () => {
    for (const [release, expected] of Object.entries(outputs).slice(sanitized ? -1 : 0)) {
      test(`on Node ${release}`, async () => {
        const args = ['--host', `node${release}`, '--clock', 'virtual'];
        const { stdout, exitCode } = await runScript(`const log = (text) => console.log(text);\n${source}`, { args });
        assert.equal(stdout.trim().replaceAll('\n', ' ') + (exitCode === 0 ? '' : `, exit ${exitCode}`), expected);
      });
    }
  });
}

// Node prints the second order once the script has made enough garbage, and never with --no-minor-gc-task.
test("a task of V8's may run the jobs that a throw left, just before a message", async () => {
  const source = `process.on('uncaughtException', () => {});
    const { port1, port2 } = new MessageChannel();
    port1.on('message', () => { console.log('message'); port1.close(); });
    port2.postMessage(0);
    process.nextTick(() => { throw new Error('handled'); });
    Promise.resolve().then(() => console.log('job'));`;
  const { orders } = await phaseloopJson(['races', '-e', source]);
  assert.deepEqual(
    orders.map(({ stdout }) => stdout),
    ['message\njob\n', 'job\nmessage\n'],
  );
});
