// hosts: node14 node16 node18 node
// A generator through a transform, read with for await.
const { Readable, Transform } = require('node:stream');
const upper = new Transform({
  objectMode: true,
  transform(word, _, done) {
    console.log('transform', word);
    done(null, word.toUpperCase());
  },
});
upper.on('end', () => console.log('end')).on('close', () => console.log('close'));
(async () => {
  for await (const word of Readable.from(['a', 'b', 'c']).pipe(upper)) console.log('read', word);
  console.log('done');
})();
