// hosts: browser
// Work cut into slices through a port, as UI libraries do, lets a zero timer in after the first slice.
const { port1, port2 } = new MessageChannel();
let slice = 0;
port1.onmessage = () => {
  console.log('slice', ++slice);
  if (slice < 3) port2.postMessage(null);
};
port2.postMessage(null);
setTimeout(() => console.log('timer'), 0);
