const { Console } = require('node:console');
const { Writable } = require('node:stream');

const { log } = console;
console.group('outer');
log('a\nb', 1);
console.group();
console.info({ a: 1 });
console.groupEnd();
console.groupEnd();
console.count();
console.count('x');
console.countReset();
console.count();
console.dir({ a: { b: { c: {} } } }, { depth: 0 });
console.table([{ a: 1, b: '日本' }, { a: [1, 2, 3, 4] }, 5]);
console.table({ row: { a: 1, b: 2 } }, ['b']);
console.table(new Map([['k', 1]]));
console.log('%s is %d', 'x', 4, 'more');

const lines = [];
const own = new Console(new Writable({ write: (chunk, _, done) => done(null, lines.push(`${chunk}`)) }));
own.log('one %s', 1);
own.assert(false, 'two');
console.log(lines, own instanceof Console);

const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());
console.log('captured');
process.stdout.write = write;
process.stdout.write('text ');
process.stdout.write(Buffer.from('bytes\n'), () => console.log('written', process.stdout instanceof Writable));
console.log(process.stdout.isTTY, process.stdout.fd);
