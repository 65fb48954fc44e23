// What is measured. A probe is a script for a fresh Node process that marks moments by name.

/** The moments of one run, in microseconds. */
export interface Timeline {
  at(mark: string): number;
  between(from: string, to: string): number;
  /** When the loop next read its clock after a mark. */
  clockReadAfter(mark: string): number;
}

export interface Probe {
  /** Must parse on Node 10. `mark(name)` is in scope. */
  source: string;
  /** Work of milliseconds is timed on a clock that leaves out waits for a processor, but is slower to read. */
  isLong?: boolean;
  figures(run: Timeline): Record<string, number>;
}

/** Times statements that run one after the other. */
function statements(timed: Record<string, string>, setUp = ''): Probe {
  const body = Object.entries(timed).map(([name, code]) => `mark('${name}'); ${code}; mark('${name} end');`);
  return {
    source: [setUp, ...body].join('\n'),
    figures: (run) => Object.fromEntries(Object.keys(timed).map((name) => [name, run.between(name, `${name} end`)])),
  };
}

const timerSets: Probe = {
  source: `const f = () => {};
    mark('a'); setTimeout(f, 1); mark('b'); setTimeout(f, 1); mark('c'); setTimeout(f, 2); mark('d');`,
  figures: (run) => ({
    'first timer, before its clock read': run.clockReadAfter('a') - run.at('a'),
    'first timer, after its clock read': run.at('b') - run.clockReadAfter('a'),
    'later timer': run.between('b', 'd') / 2,
  }),
};

const loopStart: Probe = {
  source: `setTimeout(() => {}, 1); mark('main end');`,
  figures: (run) => ({ 'main script end to first timers phase': run.clockReadAfter('main end') - run.at('main end') }),
};

const loopStartWithQueues: Probe = {
  source: `setTimeout(() => {}, 1);
    Promise.resolve().then(() => mark('job'));
    Promise.resolve().then(() => mark('second job'));
    process.nextTick(() => mark('tick'));
    process.nextTick(() => mark('second tick'));
    mark('main end');`,
  figures: (run) => ({
    'the same, with ticks and jobs': run.clockReadAfter('main end') - run.at('main end'),
    'later tick': run.between('tick', 'second tick'),
    'later job': run.between('job', 'second job'),
  }),
};

const timerCallbacks: Probe = {
  source: `setTimeout(() => mark('first'), 1);
    setTimeout(() => mark('second'), 1);
    setTimeout(() => { mark('third'); setImmediate(() => mark('immediate')); mark('third end'); }, 1);
    for (const start = Date.now(); Date.now() < start + 3;);
    mark('main end');`,
  figures: (run) => ({
    'first timers phase to its first callback': run.at('first') - run.clockReadAfter('main end'),
    'later timer callback': run.between('first', 'third') / 2,
    'first timers phase end to first immediate': run.between('third end', 'immediate'),
  }),
};

const turns: Probe = {
  source: `let turn = 0;
    setImmediate(function next() { mark('turn ' + ++turn); if (turn < 12) setImmediate(next); });
    mark('main end');`,
  figures: (run) => ({
    'first timers phase to first immediate': run.at('turn 1') - run.clockReadAfter('main end'),
    'second turn of an immediate chain': run.between('turn 1', 'turn 2'),
    'later turn of an immediate chain': run.between('turn 2', 'turn 12') / 10,
  }),
};

const wake: Probe = {
  source: `setTimeout(() => { setTimeout(() => mark('woken'), 5); mark('set'); }, 5);`,
  figures: (run) => ({ 'timer set to callback, beyond its delay': run.between('set', 'woken') - 5000 }),
};

const pool: Probe = {
  source: `const fs = require('fs');
    let trip = 0;
    function next() {
      mark('start ' + ++trip);
      if (trip < 8) fs.access(__filename, next);
      mark('submitted ' + trip);
    }
    setImmediate(next);`,
  figures: (run) => ({
    'first pool request, submission': run.between('start 1', 'submitted 1'),
    'first pool request, trip': run.between('submitted 1', 'start 2'),
    'later pool request, submission': run.between('start 5', 'submitted 5'),
    'later pool request, submission and trip': run.between('start 3', 'start 8') / 5,
  }),
};

const readFile: Probe = {
  source: `const fs = require('fs');
    mark('call'); fs.readFile(__filename, () => mark('read')); mark('main end');`,
  figures: (run) => ({
    'first readFile, call': run.between('call', 'main end'),
    'first readFile, main script end to callback': run.between('main end', 'read'),
  }),
};

const firstMessage: Probe = {
  source: `if (typeof MessageChannel === 'undefined') process.exit();
    const { port1, port2 } = new MessageChannel();
    port1.on('message', () => { mark('delivered'); port1.close(); });
    port2.postMessage(0);
    mark('main end');`,
  figures: (run) => ({
    'first MessageChannel, to posting': run.between('start', 'main end'),
    'first MessageChannel, to delivery': run.between('main end', 'delivered'),
  }),
};

const connection: Probe = {
  source: `const net = require('net');
    const server = net.createServer((peer) => { mark('accepted'); server.close(); peer.resume(); });
    mark('listen');
    server.listen(0, '127.0.0.1', () => {
      mark('listening');
      const client = net.connect(server.address().port, '127.0.0.1', () => { mark('connected'); client.destroy(); });
      client.on('close', () => mark('closed'));
    });`,
  figures: (run) => ({
    'first listen, to its callback': run.between('listen', 'listening'),
    'first connect, to its callback': run.between('listening', 'connected'),
    'first destroy, to close': run.between('connected', 'closed'),
  }),
};

const datagram: Probe = {
  source: `const dgram = require('dgram');
    mark('bind');
    const socket = dgram.createSocket('udp4');
    socket.bind(0, '127.0.0.1', () => {
      mark('bound');
      socket.send('x', socket.address().port, '127.0.0.1', () => { mark('sent'); socket.close(); });
    });`,
  figures: (run) => ({
    'first datagram socket, to bound': run.between('bind', 'bound'),
    'first datagram, to sent': run.between('bound', 'sent'),
  }),
};

const failures: Probe = {
  source: `process.on('uncaughtException', () => mark('caught'));
    process.on('unhandledRejection', () => mark('reported'));
    setImmediate(() => { mark('reject'); Promise.reject(new Error()); });
    setTimeout(() => { mark('throw'); throw new Error(); }, 5);`,
  figures: (run) => ({
    'first throw, to its listener': run.between('throw', 'caught'),
    'first rejection, to its listener': run.between('reject', 'reported'),
  }),
};

const ROUNDS = 2_000_000;
const interpreter: Probe = {
  source: `const add = (a, b) => a + b;
    let sum = 0;
    mark('cold'); for (let i = 0; i < 10000; i++) sum = add(sum, i) % 7;
    mark('empty'); for (let i = 0; i < ${ROUNDS} * 10; i++);
    mark('calls'); for (let i = 0; i < ${ROUNDS}; i++) sum = add(sum, i) % 7;
    mark('end');`,
  figures: (run) => ({
    '1,000 iterations with a call, cold': run.between('cold', 'empty') / 10,
    '1,000 iterations with a call, optimised': (run.between('calls', 'end') * 1000) / ROUNDS,
    '1,000 empty iterations, optimised': (run.between('empty', 'calls') * 100) / ROUNDS,
  }),
};

const BUILT_INS = ['net', 'dgram', 'http', 'stream', 'crypto', 'zlib', 'dns', 'child_process', 'os', 'assert'];

export const probes: Probe[] = [
  timerSets,
  statements({ 'first immediate': 'setImmediate(f)', 'later immediate': 'setImmediate(f)' }, 'const f = () => {};'),
  statements({
    'first console.log': `console.log('a')`,
    'second console.log': `console.log('b')`,
    'later console.log': `console.log('c', 'd')`,
    'first log of a number': 'console.log(1)',
    'first log of an object': 'console.log({ a: [1] })',
    'later log of an object': 'console.log({ b: [2] })',
  }),
  statements({ 'first console.log after loading net': `console.log('a')` }, `require('net');`),
  loopStart,
  loopStartWithQueues,
  timerCallbacks,
  turns,
  wake,
  pool,
  readFile,
  firstMessage,
  connection,
  datagram,
  failures,
  interpreter,
  statements({ 'require fs': `require('fs')`, 'require fs/promises': `require('fs').promises` }),
  statements({ 'first console.log after loading fs': `console.log('a')` }, `require('fs');`),
  ...BUILT_INS.map((name) => statements({ [`require ${name}`]: `require('${name}')` })),
];
