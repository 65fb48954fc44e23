// hosts: browser
// A worker goes on while the page is busy, and its replies wait for the page's task to end.
const source = 'onmessage = () => { const start = Date.now(); setTimeout(() => postMessage(Date.now() - start), 10); }; postMessage(-1);';
const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
worker.onmessage = ({ data }) => {
  if (data >= 0) return console.log('the timer in the worker was', data < 50 ? 'on time' : 'held up');
  worker.postMessage('');
  for (const end = Date.now() + 80; Date.now() < end;);
  console.log('page is free');
};
