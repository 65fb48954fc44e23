// hosts: node10 node18 node browser
// Promise.race as a timeout: the loser keeps running.
function withTimeout(promise, ms) {
  let timer;
  const timeout = new Promise((_, reject) => { timer = setTimeout(reject, ms, new Error(`no answer in ${ms} ms`)); });
  return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
}
const work = (name, ms) => new Promise((resolve) => setTimeout(() => { console.log(name, 'finished'); resolve(name); }, ms));
withTimeout(work('slow', 50), 25).then(console.log, (error) => console.log(error.message));
withTimeout(work('fast', 5), 5000).then((name) => console.log('got', name));
