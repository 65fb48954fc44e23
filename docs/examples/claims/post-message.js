addEventListener('message', () => console.log('message'));
postMessage('');
Promise.resolve().then(() => console.log('job'));
