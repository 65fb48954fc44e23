const EventEmitter = require('node:events');

console.log(
  process instanceof EventEmitter,
  String(process),
  process.platform,
  process.arch,
  process.cwd(),
  process.argv.slice(1),
);
process.env.ADDED = 1;
console.log(process.env.ADDED, 'ADDED' in process.env, Object.keys(process.env).includes('ADDED'), process.env.MISSING);
delete process.env.ADDED;
console.log({ ...process.env }.ADDED, process.hrtime(process.hrtime())[1] >= 0, typeof process.hrtime.bigint());
process.chdir('/');
console.log(process.cwd(), Object.keys(process.memoryUsage()), process.getuid());
process.on('warning', ({ name, code, message, detail }) => console.log(name, code, message, detail));
process.emitWarning('first', { type: 'Odd', code: 'C', detail: 'd' });
const old = require('node:util').deprecate(() => {}, 'second');
old();
old();
const emitter = new EventEmitter().setMaxListeners(1);
emitter.on('a', old).on('a', old);
