// hosts: browser
class Noisy extends HTMLElement {
  static observedAttributes = ['id'];
  constructor() {
    super();
    console.log('constructor', this.id, this.childNodes.length);
  }
  connectedCallback() {
    console.log('connected', this.id, this.isConnected, this.nextSibling?.id);
  }
  disconnectedCallback() {
    console.log('disconnected', this.id, this.isConnected);
  }
  adoptedCallback() {
    console.log('adopted', this.id);
  }
  attributeChangedCallback(_, old, value) {
    console.log('attribute', old, value);
  }
}

const { body } = document;
body.innerHTML = '<x-a id="a"><x-a id="b"></x-a></x-a>';
customElements.whenDefined('x-a').then(() => console.log('whenDefined'));
console.log('define', body.firstChild.matches(':defined'));
customElements.define('x-a', Noisy);

console.log('move');
body.append(body.firstChild.firstChild);
console.log('replace');
body.innerHTML = '<x-a id="c"></x-a><x-a id="d"></x-a>';
console.log('markup outside the page');
document.createElement('div').innerHTML = '<x-a id="e"></x-a>';

console.log('template');
const template = Object.assign(document.createElement('template'), { innerHTML: '<x-a id="f"></x-a>' });
const clone = template.content.cloneNode(true);
console.log('import');
document.importNode(template.content, true);
console.log('insert the clone');
body.append(clone);
console.log('adopt');
template.content.append(body.firstChild);

console.log('create');
body.append(Object.assign(document.createElement('x-a'), { id: 'g' }), new Noisy());
onerror = () => console.log('error') ?? true;
customElements.define('x-b', class extends HTMLElement {
  constructor() {
    super();
    this.append('too early');
  }
});
console.log(document.createElement('x-b').childNodes.length);
