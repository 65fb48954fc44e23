// hosts: browser
// Window messages are queued as they are posted, so a burst does not take turns as a port's does.
const { port1, port2 } = new MessageChannel();
port1.onmessage = event => console.log('port', event.data);
onmessage = event => console.log('window', event.data);
port2.postMessage(1);
port2.postMessage(2);
postMessage(1, '*');
postMessage(2, '*');
setTimeout(() => console.log('timer'));
