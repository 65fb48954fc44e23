// HTMLElement, and what SVG and MathML elements share with it: https://html.spec.whatwg.org/#htmlelement.
import { fire } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { CSSStyleDeclaration, datasetOf } from './attribute_views.ts';
import { attributeValues, Element, ElementName, reflect } from './element.ts';
import { include } from './node.ts';
import { connected } from './tree.ts';

const activation = () => require('./activation.ts') as typeof import('./activation.ts');
const focus = () => require('./focus.ts') as typeof import('./focus.ts');
const styles = () => require('../rendering/styles.ts') as typeof import('../rendering/styles.ts');
const customElements = () => require('./custom_elements.ts') as typeof import('./custom_elements.ts');

const inlineStyles = new WeakMap<Element, CSSStyleDeclaration>();

/** Its members are included in each class that has them. */
export abstract class StyledElement extends Element {
  get style(): CSSStyleDeclaration {
    const style = inlineStyles.get(this) ?? new CSSStyleDeclaration(this);
    inlineStyles.set(this, style);
    return style;
  }
  set style(text: string) {
    this.style.cssText = text;
  }
  get dataset() {
    return datasetOf(this);
  }
  get tabIndex(): number {
    return Number.parseInt(this.getAttribute('tabindex') ?? (focus().isFocusableByNature(this) ? '0' : '-1'), 10);
  }
  set tabIndex(index: number) {
    this.setAttribute('tabindex', index);
  }

  focus(): void {
    focus().focusOn(this, fire);
  }
  blur(): void {
    if (focus().hasFocusWithin(this, true)) focus().moveFocus(null, fire);
  }

  [connected](): void {
    super[connected]();
    const values = this[attributeValues];
    if (values.has('autofocus')) focus().offerAutofocus(this);
    if (values.get('http-equiv')?.toLowerCase() === 'refresh') noteGap('ignored', 'a refresh of the page');
  }
}

// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: `include` adds these members
export class HTMLElement extends Element {
  #clicking = false;

  // biome-ignore lint/correctness/noUnreachableSuper: a custom element's constructor gets an element that exists already
  constructor(name: ElementName) {
    // biome-ignore lint/correctness/noConstructorReturn: as above
    if (!(name instanceof ElementName)) return customElements().elementFor(new.target);
    super(name);
  }

  get contentEditable(): string {
    const value = this.getAttribute('contenteditable')?.toLowerCase();
    return value === '' ? 'true' : (value?.match(/^(true|false|plaintext-only)$/)?.[0] ?? 'inherit');
  }
  set contentEditable(value: unknown) {
    if (value === 'inherit') this.removeAttribute('contenteditable');
    else this.setAttribute('contenteditable', value);
  }
  get isContentEditable(): boolean {
    const own = this.contentEditable;
    return own === 'inherit' ? Boolean((this.parentElement as HTMLElement | null)?.isContentEditable) : own !== 'false';
  }
  get spellcheck(): boolean {
    return this.getAttribute('spellcheck') !== 'false';
  }
  set spellcheck(checks: unknown) {
    this.setAttribute('spellcheck', Boolean(checks));
  }
  get innerText(): string {
    return this.textContent;
  }
  set innerText(text: string) {
    this.textContent = text;
  }
  get offsetParent(): Element | null {
    return styles().isRendered(this) && this.localName !== 'body' ? (this.ownerDocument?.body ?? null) : null;
  }

  click(): void {
    if (this.#clicking) return;
    this.#clicking = true;
    try {
      activation().click(this, false);
    } finally {
      this.#clicking = false;
    }
  }
}

export interface HTMLElement extends Omit<StyledElement, keyof Element> {}

reflect(StyledElement, 'nonce');
include(HTMLElement, StyledElement);
reflect(HTMLElement, 'dir inputMode enterKeyHint autocapitalize');
tagClasses(HTMLElement);
