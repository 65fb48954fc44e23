// hosts: browser
// A text node and an observer make a microtask, which takes its place among promise jobs.
const text = document.createTextNode('0');
new MutationObserver(records => console.log('observer', records.length, records[0].oldValue))
  .observe(text, { characterData: true, characterDataOldValue: true });
setTimeout(() => console.log('timer'));
Promise.resolve().then(() => console.log('job 1')).then(() => console.log('job 3'));
text.data = '1';
text.data = '2';
Promise.resolve().then(() => console.log('job 2'));
