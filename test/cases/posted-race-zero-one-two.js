// hosts: node10 node18 node
// "Why does the 1 ms timer run before the 0 ms timer?"
setTimeout(() => console.log('two'), 2);
setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('zero'), 0);
