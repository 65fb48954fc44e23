require('fs').readFile(__filename, () => console.log('read'));
