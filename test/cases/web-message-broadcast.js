// hosts: browser
// A broadcast reaches the other channels of that name, oldest first, and not its sender.
const channels = ['a', 'b', 'c'].map(name => {
  const channel = new BroadcastChannel('news');
  channel.onmessage = event => console.log(name, 'hears', event.data);
  return channel;
});
channels[1].postMessage(1);
channels[1].postMessage(2);
setTimeout(() => console.log('timer'));
console.log('script ends');
