// hosts: node
// Transforms in a pipeline, one at once and one a turn later, with a flush.
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import through2 from 'through2';

const doubling = through2.obj((value, _, done) => done(null, value * 2));
const slow = through2.obj(
  (value, _, done) => {
    console.log('slow', value);
    setImmediate(done, null, value + 1);
  },
  (done) => done(null, 'flushed'),
);
slow.on('finish', () => console.log('finish'));
await pipeline(Readable.from([1, 2, 3]), doubling, slow, async (values) => {
  for await (const value of values) console.log('got', value);
});
console.log('done');
