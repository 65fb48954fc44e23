// hosts: node10 node18 node browser
// Paging with an async generator, left early.
const fetchPage = (n) => new Promise((resolve) => setTimeout(() => resolve([n * 2 - 1, n * 2]), 3));
async function* items() {
  try {
    for (let page = 1; ; page++) {
      console.log('fetching page', page);
      yield* await fetchPage(page);
    }
  } finally {
    console.log('generator closed');
  }
}
(async () => {
  for await (const item of items()) {
    console.log('item', item);
    Promise.resolve().then(() => console.log('job after', item));
    if (item === 3) break;
  }
  console.log('loop left');
})();
