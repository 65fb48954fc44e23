setTimeout(() => console.log('timeout'), 10);
setImmediate(() => console.log('immediate'));
async function main() {
  await null;
  console.log('await');
}
main();
process.nextTick(() => console.log('tick'));
console.log('script');
