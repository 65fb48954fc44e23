// hosts: browser
// A timer or a message sent from a frame callback runs after that frame and before the next.
const { port1, port2 } = new MessageChannel();
port1.onmessage = () => console.log('message');
requestAnimationFrame(() => requestAnimationFrame(() => {
  console.log('frame');
  requestAnimationFrame(() => console.log('next frame'));
  setTimeout(() => console.log('timer'));
  port2.postMessage('');
}));
