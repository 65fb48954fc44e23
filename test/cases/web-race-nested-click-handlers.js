// hosts: browser
// Two nested boxes share a handler that queues one of everything, and a script clicks the inner one.
document.body.innerHTML = '<div class="outer"><div class="inner"></div></div>';
const outer = document.querySelector('.outer');
const inner = document.querySelector('.outer > .inner');
new MutationObserver(() => console.log('mutate')).observe(outer, { attributes: true });
function onClick() {
  console.log('click', this.className);
  setTimeout(() => console.log('timeout'), 0);
  Promise.resolve().then(() => console.log('promise'));
  requestAnimationFrame(() => console.log('frame'));
  outer.dataset.seen = this.className;
}
inner.addEventListener('click', onClick);
outer.addEventListener('click', onClick);
inner.click();
