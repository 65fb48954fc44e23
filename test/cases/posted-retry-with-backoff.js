// hosts: node10 node18 node browser
// Retry with exponential backoff.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let calls = 0;
const flaky = () => (++calls < 3 ? Promise.reject(new Error(`failure ${calls}`)) : Promise.resolve('ok'));
async function retry(task, attempts, delay) {
  try {
    return await task();
  } catch (error) {
    console.log(`${error.message}; ${attempts - 1} left`);
    if (attempts === 1) throw error;
    await sleep(delay);
    return retry(task, attempts - 1, delay * 2);
  } finally {
    console.log('leaving attempt', attempts);
  }
}
retry(flaky, 4, 5).then((value) => console.log(value, 'after', calls, 'calls'));
