// hosts: node
// Retries back off between other timers, and an AbortError ends them.
import pRetry, { AbortError } from 'p-retry';

setTimeout(() => console.log('timer at 60'), 60);
const onFailedAttempt = ({ attemptNumber, retriesLeft }) => console.log('failed', attemptNumber, retriesLeft);
const flaky = async (attempt) => {
  if (attempt < 3) throw new Error('not yet');
  return `attempt ${attempt}`;
};
console.log(await pRetry(flaky, { minTimeout: 20, factor: 4, retries: 4, onFailedAttempt }));
const hopeless = () => Promise.reject(new AbortError('gave up'));
await pRetry(hopeless, { onFailedAttempt }).catch((error) => console.log(error.message));
