// hosts: browser
// Why does await lose the zone, and why do zone.js's promises overtake it?
import 'zone.js';

const log = (text) => console.log(text, Zone.current.name);

Zone.current.fork({ name: 'app' }).run(() => {
  setTimeout(() => {
    (async () => {
      await null;
      log('await in a timer');
    })();
    Promise.resolve().then(() => log('then in a timer'));
    queueMicrotask(() => log('microtask in a timer'));
  });
  Promise.resolve()
    .then(() => log('first then'))
    .then(() => log('second then'));
  (async () => {
    await null;
    log('await');
  })().then(() => log('after the async function'));
  log('run');
});
log('script');
