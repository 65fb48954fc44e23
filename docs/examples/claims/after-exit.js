process.on('exit', () => {
  Promise.resolve().then(() => console.log('job'));
  process.nextTick(() => console.log('tick'));
});
