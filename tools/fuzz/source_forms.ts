// Node's statements, and with them those whose callbacks come from further away: long delays, workers and watchers.
import { type Dialect, node } from './forms.ts';

const inWorker = [
  'post()',
  'post(); post()',
  'setImmediate(post)',
  'setTimeout(post, «1|5»)',
  "console.log('inside'); post()",
  "console.log('inside'); console.log('again'); post()",
  'post(); process.exit(3)',
  "post(); throw new Error('inside')",
  "parentPort.once('message', post)",
];

export const sources: Dialect = {
  forms: [
    ...node.forms,
    [8, 'timers.push(setTimeout(() => {@late}, «10|20|50|100|200»));'],
    [1, 'timers.push(setTimeout(() => {@unref}, «20|100»).unref());'],
    [1, 'block(«10|30»);'],
    [3, `thread("«${inWorker.join('|')}»").once('message', () => {@posted});`],
    [1, `thread("«${inWorker.join('|')}»").on('«online|exit»', () => {@worker});`],
    [
      1,
      `thread("post(); setInterval(() => {}, 1000)").once('message', function () { this.terminate().then(() => {@ended}); });`,
    ],
    [
      2,
      "watch((file) => { fs.«writeFileSync(file, 'x')|unlinkSync(file)|renameSync(file, file + '2')»; }, () => {@heard});",
    ],
    [2, "watch((file) => fs.«writeFile(file, 'x',|unlink(file,|mkdir(file + '2',» () => {@changed}), () => {@heard});"],
    [1, 'poll(«5|20», () => {@polled});'],
  ],
  openings: node.openings,
  helpers: {
    ...node.helpers,
    scratch: `function scratch() {
  const folder = fs.mkdtempSync(require('os').tmpdir() + '/fuzz-');
  process.setMaxListeners(0).on('exit', () => fs.rmSync(folder, { recursive: true }));
  return folder;
}`,
    thread: `function thread(source) {
  const start = "const { parentPort } = require('worker_threads'); const post = () => parentPort.postMessage(0); ";
  const worker = new (require('worker_threads').Worker)(start + source, { eval: true });
  worker.postMessage(0);
  return worker.on('error', () => console.log('failed'));
}`,
    watch: `function watch(change, f) {
  const folder = scratch();
  fs.writeFileSync(folder + '/a', 'a');
  const watcher = fs.watch(folder, (type) => { watcher.close(); console.log(type); f(); });
  change(folder + '/a');
}`,
    poll: `function poll(interval, f) {
  const file = scratch() + '/a';
  fs.watchFile(file, { interval }, ({ size }) => { if (!size) return fs.writeFileSync(file, 'a'); fs.unwatchFile(file); f(); });
}`,
  },
};
