// hosts: browser
document.body.innerHTML = '<div id="host"><span id="light"></span></div>';
const root = host.attachShadow({ mode: 'closed' });
root.innerHTML = '<p id="frame"><slot id="slot"></slot><button id="one"></button><button id="two"></button></p>';
const inner = (id) => root.getElementById(id);
const nameOf = (node) => node?.id ?? node?.nodeName ?? String(node);

for (const node of [document.body, host, root, inner('slot')]) {
  for (const type of ['ping', 'focusin']) {
    for (const capture of [true, false]) {
      const report = (event) =>
        console.log(type, nameOf(node), event.eventPhase, nameOf(event.target), event.composedPath().length);
      node.addEventListener(type, report, capture);
    }
  }
}
for (const [target, init] of [
  [inner('one'), { composed: true }],
  [inner('one'), { bubbles: true }],
  [light, { bubbles: true }],
]) {
  const event = new Event('ping', init);
  target.dispatchEvent(event);
  console.log('afterwards', nameOf(event.target));
}
inner('one').focus();
inner('two').focus();
console.log(nameOf(document.activeElement), nameOf(root.activeElement), light.assignedSlot);

root.addEventListener('slotchange', ({ target }) => console.log('slotchange', target.assignedNodes().length));
new MutationObserver(() => console.log('observer')).observe(host, { childList: true });
queueMicrotask(() => console.log('job'));
host.append('text');
