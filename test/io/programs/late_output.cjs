// The shell ends at once, and its background job writes to the same pipe later.
const child = require('child_process').spawn('sh', ['-c', '(sleep 0.7; echo hi) &']);
child.stdout.on('data', () => console.log('data'));
child.on('exit', () => console.log('exit'));
child.on('close', () => console.log('close'));
