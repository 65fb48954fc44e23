// hosts: node10 node18 node
// The events of a file stream, in order.
const fs = require('fs');
const stream = fs.createReadStream(__filename, { start: 0, end: 7, highWaterMark: 4, encoding: 'utf8' });
for (const name of ['open', 'ready', 'end', 'close']) stream.on(name, () => console.log(name));
stream.on('data', (chunk) => console.log('data', JSON.stringify(chunk)));
console.log('stream made');
