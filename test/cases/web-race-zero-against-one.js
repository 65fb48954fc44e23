// hosts: browser
// A 1 ms timer set first loses to a zero timer, unlike in Node.
setTimeout(() => console.log('1 ms'), 1);
setTimeout(() => console.log('0 ms'), 0);
setTimeout(() => setTimeout(() => console.log('0 ms twice')));
