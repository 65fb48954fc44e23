// hosts: node10 node18 node browser
// "My 10 ms timer fired late."
const start = Date.now();
setTimeout(() => console.log('timer was late:', Date.now() - start >= 40), 10);
Promise.resolve().then(() => console.log('promise'));
while (Date.now() - start < 40) {}
console.log('loop done');
