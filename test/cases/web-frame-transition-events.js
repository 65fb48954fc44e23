// hosts: browser
// A transition starts only if the old style was computed, and its first events wait for the frame after the one that starts it.
function box(id) {
  const node = document.body.appendChild(document.createElement('div'));
  node.style.cssText = 'width: 10px; height: 10px; transition: width 60ms';
  for (const type of ['transitionrun', 'transitionstart', 'transitionend']) {
    node.addEventListener(type, event => console.log(id, type, event.propertyName));
  }
  return node;
}
const flushed = box('flushed');
flushed.offsetWidth;
const fresh = box('fresh');
flushed.style.width = fresh.style.width = '50px';
requestAnimationFrame(() => console.log('frame'));
