// hosts: browser
// The usual question about fetch and a zero timer: the server's reply comes later, and two replies race.
fetch('/first').then(() => console.log('first reply'));
fetch('/second').then(() => console.log('second reply'));
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('job'));
