// hosts: browser
// window.onerror gets the message and the error, and a throwing listener does not stop the next one.
onerror = (message, source, line, column, error) => {
  console.log('onerror', message.endsWith('Error: first'), error.message);
  return true;
};
const target = new EventTarget();
target.addEventListener('ping', () => { throw new Error('first'); });
target.addEventListener('ping', () => console.log('second listener'));
target.dispatchEvent(new Event('ping'));
reportError(new Error('reported'));
Promise.resolve().then(() => console.log('job'));
throw new Error('script');
