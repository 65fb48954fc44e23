// hosts: browser
// Each way of changing a list gives its own records: a move is a removal and an addition, a fragment just one.
const list = document.body.appendChild(document.createElement('ul'));
new MutationObserver(records => {
  for (const r of records) console.log(r.type, r.target.nodeName, '+' + r.addedNodes.length, '-' + r.removedNodes.length, r.attributeName);
}).observe(list, { childList: true, attributes: true, subtree: true });
list.innerHTML = '<li>a</li><li>b</li>';
list.appendChild(list.firstChild);
const fragment = document.createDocumentFragment();
fragment.append(document.createElement('li'), document.createElement('li'));
list.prepend(fragment);
list.lastChild.classList.add('last');
list.lastChild.style.color = 'red';
list.lastChild.style.color = 'red';
list.firstChild.replaceWith('text');
const gone = list.lastChild;
gone.remove();
gone.id = 'still-watched';
list.textContent = '';
