// hosts: node10 node18 node
// "My files are read out of order."
const fs = require('fs');
fs.readFile(__filename, 'utf8', () => console.log('first read'));
fs.readFile(__filename + '.missing', (error) => console.log('second read', error.code));
fs.promises.readFile(__filename).then(() => console.log('third read'));
console.log('sync read', fs.readFileSync(__filename).length > 0);
