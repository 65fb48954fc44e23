// hosts: browser
const parsed = (html, context = 'div') => Object.assign(document.createElement(context), { innerHTML: html });
for (const html of [
  '<table>lost<tr><td>x',
  '<b>a<p>b</b>c',
  '<p>a<div>b</div></p>',
  '<template><tr><td>x</template>',
  '<svg viewbox="0 0 1 1"><foreignobject><p>x</p></foreignobject><a xlink:href="#"/></svg>',
  '<!><textarea>\n<b>&amp;</textarea>',
]) {
  console.log(parsed(html).innerHTML);
}
console.log(parsed('<td>x', 'tr').innerHTML);

const svg = parsed('<svg><linearGradient class="a"/><tspan/></svg>').firstChild;
for (const node of [svg, ...svg.children]) console.log(node.nodeName, node.constructor.name, node.className.baseVal);
console.log(Object.getOwnPropertyDescriptor(Node.prototype, 'firstChild').get.call(svg) === svg.firstChild);
console.log('name' in svg.parentNode, 'href' in document.createElement('a'), parsed('x', 'textarea').value);

const tree = parsed('<a><b></b><!--c--></a><i><u></u></i><s></s>');
const verdicts = { a: NodeFilter.FILTER_SKIP, i: NodeFilter.FILTER_REJECT };
const walker = document.createTreeWalker(tree, 129, (node) => verdicts[node.localName] ?? NodeFilter.FILTER_ACCEPT);
const steps = 'nextNode nextNode nextNode nextNode previousNode previousSibling parentNode lastChild'.split(' ');
console.log(steps.map((step) => walker[step]()?.nodeName ?? 'none').join());
const iterator = document.createNodeIterator(tree, NodeFilter.SHOW_ELEMENT);
console.log(['nextNode', 'nextNode', 'previousNode', 'nextNode', 'nextNode'].map((step) => iterator[step]().nodeName).join());
console.log(tree.firstChild.compareDocumentPosition(tree.lastChild), tree.lastChild.compareDocumentPosition(tree));
