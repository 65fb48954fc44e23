// hosts: browser
// The usual quiz: a job, a zero timer, a frame callback and an idle callback, requested in reverse.
requestIdleCallback(() => console.log('idle'));
requestAnimationFrame(() => console.log('frame'));
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('job'));
console.log('script ends');
