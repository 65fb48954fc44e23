// hosts: browser
// A debounced call fires once, and AbortSignal.timeout takes its place among timers.
let pending;
const save = value => {
  clearTimeout(pending);
  pending = setTimeout(() => console.log('saved', value), 30);
};
for (const [at, value] of [[0, 'a'], [10, 'b'], [20, 'c']]) setTimeout(save, at, value);
const signal = AbortSignal.timeout(35);
signal.onabort = () => console.log('aborted', signal.reason.name);
setTimeout("console.log('a string is compiled')", 80);
