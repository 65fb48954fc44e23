// hosts: browser
// Why has a child not rendered in its parent's firstUpdated, or when the parent's updateComplete resolves?
import { css, html, LitElement } from 'lit';

class Logged extends LitElement {
  static properties = { word: {} };
  static styles = css`:host { display: block; }`;

  connectedCallback() {
    super.connectedCallback();
    console.log(this.localName, 'connected');
  }
  updated() {
    console.log(this.localName, 'updated', this.word);
  }
}

customElements.define('x-child', class extends Logged {
  render() {
    return html`<b>${this.word}</b>`;
  }
});
customElements.define('x-parent', class extends Logged {
  get childText() {
    return this.shadowRoot.querySelector('x-child').shadowRoot.textContent;
  }
  firstUpdated() {
    console.log(`firstUpdated sees "${this.childText}"`);
  }
  render() {
    return html`<x-child .word=${this.word}></x-child>`;
  }
});

const parent = document.body.appendChild(document.createElement('x-parent'));
for (const word of ['one', 'two']) {
  parent.word = 'lost';
  parent.word = word;
  await parent.updateComplete;
  console.log(`updateComplete sees "${parent.childText}"`);
}
