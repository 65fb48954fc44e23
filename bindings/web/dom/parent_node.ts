// What elements, documents and fragments share: https://dom.spec.whatwg.org/#interface-parentnode.
import { tagClasses } from '../../common/properties.ts';
import { HTMLCollection, liveList, type NodeList, staticList } from './collections.ts';
import type { Document } from './document.ts';
import type { Element } from './element.ts';
import { asNodes, type Content, inDocument, Node, shallowCopy } from './node.ts';
import { childrenOf, elementsBelow, insert, isElement, links, nodeTypes, replaceAll } from './tree.ts';

const selectors = () => require('./selectors.ts') as typeof import('./selectors.ts');

export abstract class ParentNode extends Node {
  get children() {
    return liveList(HTMLCollection<Element>, () => childrenOf(this).filter(isElement));
  }
  get childElementCount(): number {
    return childrenOf(this).filter(isElement).length;
  }
  get firstElementChild(): Element | null {
    return childrenOf(this).find(isElement) ?? null;
  }
  get lastElementChild(): Element | null {
    return childrenOf(this).findLast(isElement) ?? null;
  }

  append(...items: Content[]): void {
    insert(this, asNodes(items), null);
  }
  prepend(...items: Content[]): void {
    insert(this, asNodes(items), this[links].first);
  }
  replaceChildren(...items: Content[]): void {
    replaceAll(this, asNodes(items));
  }

  querySelector(selector: string): Element | null {
    return selectors().selectFirst(this, `${selector}`);
  }
  querySelectorAll(selector: string): NodeList<Element> {
    return staticList(selectors().selectAll(this, `${selector}`));
  }
  getElementsByTagName(name: string) {
    return elementsWhere(this, ({ localName }) => name === '*' || localName.toLowerCase() === name.toLowerCase());
  }
  getElementsByClassName(names: string) {
    const wanted = names.trim().split(/\s+/);
    return elementsWhere(this, (element) => wanted.every((name) => element.classList.contains(name)));
  }
}

export const elementsWhere = (root: Node, test: (element: Element) => boolean) =>
  liveList(HTMLCollection<Element>, () => elementsBelow(root).filter(test));

export const elementWithId = (root: Node, id: string): Element | null =>
  elementsBelow(root).find((element) => element.getAttribute('id') === `${id}`) ?? null;

export class DocumentFragment extends ParentNode {
  get nodeType(): number {
    return nodeTypes.DOCUMENT_FRAGMENT_NODE;
  }
  get nodeName(): string {
    return '#document-fragment';
  }

  getElementById(id: string): Element | null {
    return elementWithId(this, id);
  }
  [shallowCopy](document: Document): Node {
    return inDocument(new DocumentFragment(), document);
  }
}

tagClasses(DocumentFragment);
