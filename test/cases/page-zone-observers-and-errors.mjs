// hosts: browser
// Do observers, frames, requests and rejections stay in their zone?
import 'zone.js';

const log = (text) => console.log(text, Zone.current.name);
const app = Zone.current.fork({
  name: 'app',
  onHandleError(_, __, ___, error) {
    console.log('the zone catches', (error.rejection ?? error).message);
  },
});

app.run(() => {
  new MutationObserver(() => log('observer')).observe(document.body, { childList: true });
  Promise.reject(new Error('rejection'));
  document.body.append('text');
  Promise.resolve().then(() => log('promise'));
  requestAnimationFrame(() => {
    log('frame');
    const request = new XMLHttpRequest();
    request.onload = () => {
      log('request');
      fetch('data:,b').then(() => log('fetch'));
      throw new Error('throw');
    };
    request.open('GET', 'data:,a');
    request.send();
  });
});
