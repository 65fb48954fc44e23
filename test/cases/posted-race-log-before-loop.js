// hosts: node10 node18 node
// "Adding a console.log changed which one runs first."
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
console.log('main', { at: 'the end' });
