// hosts: browser
// A port can be handed to a worker, and the worker's uncaught error reaches the page as an event.
const source = `onmessage = ({ ports: [port] }) => {
  port.postMessage(typeof document + ' ' + typeof window + ' ' + typeof self);
  port.onmessage = () => { throw new Error('lost'); };
};`;
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
const { port1, port2 } = new MessageChannel();
port1.onmessage = event => { console.log(event.data); port1.postMessage(''); };
worker.onerror = event => { event.preventDefault(); console.log('error', event.message.endsWith('Error: lost')); };
worker.postMessage('', [port2]);
