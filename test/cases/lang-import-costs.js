// hosts: node14 node16 node18 node
// An import() takes a number of jobs that depends on the release, the kind of module and whether it is new.
const script = (source) => 'data:text/javascript,' + encodeURIComponent(source);
const inner = script('note("inner")');
const specifiers = {
  builtin: 'node:os',
  'builtin again': 'node:os',
  plain: script('note("body")'),
  'plain again': script('note("body")'),
  nested: script(`import ${JSON.stringify(inner)}; note("outer")`),
  'imports a builtin': script('import "node:path"; note("body")'),
  awaiting: script('note("before"); await 0; note("after")'),
  'awaiting again': script('note("before"); await 0; note("after")'),
  throwing: script('note("body"); throw 1'),
  'throwing again': script('note("body"); throw 1'),
  missing: './no-such-file.mjs',
};
let job;
let events;
globalThis.note = (event) => events.push(event + '@' + job);

function measure([label, ...rest]) {
  if (!label) return;
  job = 0;
  events = [];
  import(specifiers[label]).then(() => note('resolved'), () => note('rejected'));
  const count = () => ++job < 60 && queueMicrotask(count);
  queueMicrotask(count);
  setImmediate(() => {
    console.log(label + ': ' + events.join(' '));
    measure(rest);
  });
}
import('node:events').then(() => setImmediate(measure, Object.keys(specifiers)));
