// hosts: node10 node18 node
// On every release, a file stream emits finish only after end() has returned.
const w = require('fs').createWriteStream('/dev/null');
w.on('finish', () => console.log('finish'));
w.write('x', () => setImmediate(() => { w.end(); console.log('after end()'); }));
