// hosts: browser
function channel(name, onMessage) {
  const { port1: sender, port2: receiver } = new MessageChannel();
  const listen = () => {
    receiver.onmessage = ({ data }) => {
      console.log(name, data);
      onMessage?.(receiver, sender);
    };
  };
  sender.postMessage(1);
  sender.postMessage(2);
  return { sender, receiver, listen };
}
channel('closed in its handler', (receiver, sender) => {
  receiver.close();
  sender.postMessage('too late');
}).listen();
setTimeout(() => {
  const { receiver, listen } = channel('closed before it starts');
  receiver.close();
  listen();
}, 40);
setTimeout(() => {
  const { sender, listen } = channel('sender closed');
  listen();
  sender.close();
  sender.postMessage('too late');
}, 80);
