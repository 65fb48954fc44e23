// hosts: node10 node18 node
// Splitting work with ticks starves an immediate; splitting it with immediates does not.
function count(name, defer, n, done) {
  console.log(name, n);
  if (n < 3) defer(() => count(name, defer, n + 1, done));
  else done();
}
setImmediate(() => {
  console.log('other work');
  setImmediate(() => console.log('more other work'));
});
count('tick', process.nextTick, 1, () => count('immediate', setImmediate, 1, () => console.log('done')));
