// hosts: browser
// Reading a blob takes a task, however small the blob.
new Blob(['x']).text().then(text => console.log('text', text));
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('job'));
