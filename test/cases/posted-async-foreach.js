// hosts: node10 node18 node browser
// "forEach does not wait for my async callback."
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function main() {
  [45, 15, 30].forEach(async (ms) => {
    await wait(ms);
    console.log('forEach', ms);
  });
  console.log('after forEach');
  await wait(70);
  for (const ms of [15, 5]) {
    await wait(ms);
    console.log('for of', ms);
  }
  const doubled = await Promise.all([20, 5].map(async (ms) => { await wait(ms); return ms * 2; }));
  console.log('map', doubled.join());
}
main().then(() => console.log('done'));
