// hosts: browser
// A blank iframe's timers and jobs share the page's loop, and its timers stop when it is removed.
const frame = document.body.appendChild(document.createElement('iframe'));
const inner = frame.contentWindow;
setTimeout(() => console.log('page 10'), 10);
inner.setTimeout(() => console.log('iframe 30'), 30);
setTimeout(() => { console.log('page 50'); frame.remove(); }, 50);
inner.setTimeout(() => console.log('iframe 90'), 90);
inner.queueMicrotask(() => console.log('iframe job'));
queueMicrotask(() => console.log('page job'));
