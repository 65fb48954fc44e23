// Two chains that race at every step, so that a search has thousands of schedules to try.
function timers(left) {
  console.log('timeout', left);
  if (left > 0) setTimeout(timers, 1, left - 1);
}
function immediates(left) {
  console.log('immediate', left);
  if (left > 0) setImmediate(immediates, left - 1);
}
setTimeout(timers, 1, 9);
setImmediate(immediates, 9);
