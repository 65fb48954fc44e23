// The statements that generated programs are made of. `@name` is a callback body, and `«a|b»` a random choice.

/** A statement and how often it is drawn, relative to the others. */
export type Form = [weight: number, text: string];

export interface Dialect {
  forms: Form[];
  /** Listeners that a program starts with, each with its probability. */
  openings: [probability: number, text: string][];
  helpers: Record<string, string>;
  /** The fewest and most statements in a program, if not 5 and 12. */
  sizes?: [number, number];
}

const language: Form[] = [
  [8, 'Promise.resolve().then(() => {@then});'],
  [3, 'Promise.resolve().then(() => «1|Promise.resolve()|thenable()»).then(() => {@chain});'],
  [1, 'Promise.resolve().finally(() => {@finally}).then(() => {@then});'],
  [1, 'Promise.«all|race»([«0|sleep(1)», Promise.resolve()]).then(() => {@joined});'],
  [
    5,
    '(async () => { await «null|Promise.resolve()|thenable()|sleep(«0|2»)|(async () => Promise.resolve())()»;@await})();',
  ],
  [
    2,
    '(async () => { for await (const n of «count()|count()|delegate()|[1, Promise.resolve(2)]») {@item«| break; »} @after})();',
  ],
  [1, 'count().«next|return»().then(() => {@step});'],
  [2, "throw new Error('thrown');"],
  [2, "rejected.push(Promise.reject(new Error('rejected')));"],
  [1, 'rejected.splice(0).forEach((promise) => promise.catch(() => {@caught}));'],
  [2, 'clearTimeout(timers[«0|1|2»]);'],
  [2, 'repeat(«1|2|3», () => {@interval});'],
  [1, 'block(«2|3»);'],
];

const languageHelpers = {
  timers: 'const timers = [];',
  rejected: 'const rejected = [];',
  sleep: 'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));',
  thenable: 'const thenable = () => ({ then: (resolve) => resolve() });',
  count: "async function* count() { try { yield 1; yield 2; } finally { console.log('closed'); } }",
  delegate: 'async function* delegate() { yield* count(); }',
  repeat:
    'function repeat(ms, f) { let n = 0; const id = setInterval(() => { if (++n === 2) clearInterval(id); f(); }, ms); }',
  block: 'function block(ms) { for (const end = Date.now() + ms; Date.now() < end; ); }',
};

const microtask: Form = [3, 'queueMicrotask(() => {@microtask});'];

/** What every Node from 10 on can run. */
export const oldNode: Dialect = {
  forms: [
    ...language,
    [12, 'timers.push(setTimeout(() => {@timeout}, «0|0|1|2|3|5»));'],
    [2, 'timers.push(setTimeout(() => {@unref}, «1|2|4»).unref());'],
    [1, 'refresh(timers[«0|1»]);'],
    [10, 'immediates.push(setImmediate(() => {@immediate}));'],
    [1, 'setImmediate(() => {@unref}).unref();'],
    [1, 'clearImmediate(immediates[«0|1|2»]);'],
    [8, 'process.nextTick(() => {@tick});'],
    [3, 'fs.«stat|stat|readFile»(__filename, () => {@file});'],
    [1, 'fs.promises.«stat|readFile»(__filename).then(() => {@file});'],
    [1, "connect((client) => { client.on('close', () => {@close}).destroy();@connect});"],
    [
      1,
      "connect((client) => { client.write('x', () => {@written}); client.on('data', () => { client.destroy();@data}); });",
    ],
    [1, 'datagram(() => {@sent});'],
    [1, "process.once('beforeExit', () => {@beforeExit});"],
  ],
  openings: [
    [0.85, "process.on('uncaughtException', (error) => console.log('uncaught', error.message));"],
    [0.6, "process.on('unhandledRejection', () => console.log('unhandled'));"],
    [0.3, "process.on('rejectionHandled', () => console.log('handled'));"],
  ],
  helpers: {
    fs: "const fs = require('fs');",
    net: "const net = require('net');",
    dgram: "const dgram = require('dgram');",
    ...languageHelpers,
    immediates: 'const immediates = [];',
    refresh: 'function refresh(timer) { if (timer && !timer.refreshed) { timer.refreshed = true; timer.refresh(); } }',
    connect: `function connect(f) {
  const server = net.createServer((peer) => { server.close(); peer.on('error', () => {}).on('data', (d) => peer.write(d)); });
  server.listen(0, '127.0.0.1', () => { const client = net.connect(server.address().port, '127.0.0.1', () => f(client)); });
}`,
    datagram: `function datagram(f) {
  const socket = dgram.createSocket('udp4');
  socket.bind(0, '127.0.0.1', () => socket.send('x', socket.address().port, '127.0.0.1', () => { socket.close(); f(); }));
}`,
  },
};

export const node: Dialect = {
  forms: [
    ...oldNode.forms,
    microtask,
    [3, 'message(() => {@message});'],
    [1, 'promised.«setTimeout(1)|setImmediate()».then(() => {@promised});'],
  ],
  openings: oldNode.openings,
  helpers: {
    promised: "const promised = require('timers/promises');",
    ...oldNode.helpers,
    message: `function message(f) {
  const { port1, port2 } = new MessageChannel();
  port1.on('message', () => { port1.close(); f(); });
  port2.postMessage(0);
}`,
  },
};

/** Operations that do and do not touch the same files. It is for the virtual clock alone, since it writes. */
export const files: Dialect = {
  forms: [
    [4, "fs.«stat|unlink|mkdir|readdir»('«a|b|d»', (error) => { show(error);@done});"],
    [2, "fs.«writeFile|appendFile»('«a|b|d/c»', '«x|y»', (error) => { show(error);@written});"],
    [2, "fs.readFile('«a|b»', 'utf8', (error, text) => { show(error || text);@read});"],
    [2, "fs.«rename|copyFile»('«a|b»', '«b|d/c»', (error) => { show(error);@moved});"],
    [2, "fs.readdir('«.|d»', (error, names) => { show(error || names);@listed});"],
    [
      3,
      "Promise.«all|race»([fs.promises.«stat|unlink|mkdir»('«a|d»'), fs.promises.«stat|readFile»('«a|b»')]).then(() => {@joined}, show);",
    ],
    [2, "show(fs.existsSync('«a|b|d»'));"],
    [1, "fs.writeFileSync('«a|e»', 'z');"],
    [3, 'setTimeout(() => {@timeout}, «1|3|20»)«||.unref()»;'],
    [1, 'setImmediate(() => {@immediate});'],
    [1, 'datagram(() => {@sent});'],
  ],
  openings: [
    [1, "process.chdir(fs.mkdtempSync(require('os').tmpdir() + '/files-'));"],
    [0.3, "process.env.UV_THREADPOOL_SIZE = '1';"],
    [0.7, "fs.writeFileSync('a', 'a');"],
    [0.7, "fs.writeFileSync('b', 'b');"],
    [1, "process.on('uncaughtException', (error) => show(error));"],
  ],
  helpers: { ...oldNode.helpers, show: 'const show = (value) => console.log((value && value.code) || value);' },
  sizes: [2, 5],
};

export const browser: Dialect = {
  forms: [
    ...language,
    microtask,
    [14, 'timers.push(setTimeout(() => {@timeout}, «0|0|0|1|4|10»));'],
    [5, 'message(() => {@message});'],
    [3, 'post(() => {@posted});'],
    [4, 'requestAnimationFrame(() => {@frame});'],
    [1, 'requestIdleCallback(() => {@idle});'],
    [3, "scheduler.postTask(() => {@task}, { priority: '«user-blocking|user-visible|background»' });"],
    [3, 'mutate(() => {@mutation});'],
    [2, 'click(() => {@click});'],
  ],
  openings: [
    [0.85, "addEventListener('error', () => console.log('error'));"],
    [0.6, "addEventListener('unhandledrejection', () => console.log('unhandled'));"],
    [0.3, "addEventListener('rejectionhandled', () => console.log('handled'));"],
  ],
  helpers: {
    ...languageHelpers,
    message:
      'function message(f) { const { port1, port2 } = new MessageChannel(); port1.onmessage = f; port2.postMessage(0); }',
    post: `let posts = 0;
function post(f) { const id = ++posts; addEventListener('message', (e) => e.data === id && f()); postMessage(id, '*'); }`,
    mutate: `function mutate(f) {
  const node = document.createElement('div');
  new MutationObserver(f).observe(node, { attributes: true });
  node.setAttribute('id', 'changed');
}`,
    click: `function click(f) {
  const button = document.createElement('button');
  button.addEventListener('click', f);
  button.click();
}`,
  },
};
