// hosts: node10 node18 node browser
// A throttle with a trailing call, fed by an interval.
function throttle(fn, ms) {
  let waiting = false;
  let last = null;
  const release = () => {
    waiting = last !== null;
    if (!waiting) return;
    fn(last);
    last = null;
    setTimeout(release, ms);
  };
  return (value) => {
    if (waiting) { last = value; return; }
    fn(value);
    waiting = true;
    setTimeout(release, ms);
  };
}
const report = throttle((n) => console.log('scroll', n), 50);
let count = 0;
const id = setInterval(() => {
  report(++count);
  if (count === 5) clearInterval(id);
}, 20);
