// Text, comments and the doctype: https://dom.spec.whatwg.org/#interface-characterdata.
import { customInspect, tagClasses } from '../../common/properties.ts';
import type { Document } from './document.ts';
import { ChildNode, inDocument, type Node, shallowCopy } from './node.ts';
import { announce, detach, documentOf, insert, links, nodeTypes, subtree } from './tree.ts';

export abstract class CharacterData extends ChildNode {
  #data: string;

  constructor(data: unknown = '') {
    super();
    this.#data = `${data}`;
  }

  get data(): string {
    return this.#data;
  }
  set data(data: string | null) {
    const oldValue = this.#data;
    this.#data = data === null ? '' : `${data}`;
    announce({ type: 'characterData', target: this, oldValue });
  }
  get nodeValue(): string {
    return this.#data;
  }
  set nodeValue(data: string | null) {
    this.data = data ?? '';
  }
  get textContent(): string {
    return this.#data;
  }
  set textContent(data: string | null) {
    this.data = data ?? '';
  }
  get length(): number {
    return this.#data.length;
  }

  substringData(offset: number, count: number): string {
    return this.#data.slice(offset, offset + count);
  }
  replaceData(offset: number, count: number, data: string): void {
    this.data = this.#data.slice(0, offset) + data + this.#data.slice(offset + count);
  }
  appendData(data: string): void {
    this.data += data;
  }
  insertData(offset: number, data: string): void {
    this.replaceData(offset, 0, data);
  }
  deleteData(offset: number, count: number): void {
    this.replaceData(offset, count, '');
  }

  [shallowCopy](document: Document): Node {
    return inDocument(Reflect.construct(this.constructor, [this.#data]), document);
  }
  [customInspect](): string {
    return `${this.nodeName} ${JSON.stringify(this.#data)}`;
  }
}

export class Text extends CharacterData {
  get nodeType(): number {
    return nodeTypes.TEXT_NODE;
  }
  get nodeName(): string {
    return '#text';
  }

  splitText(offset: number): Text {
    const rest = inDocument(new Text(this.data.slice(offset)), documentOf(this));
    const { parent, next } = this[links];
    if (parent) insert(parent, [rest], next);
    this.data = this.data.slice(0, offset);
    return rest;
  }
}

export class Comment extends CharacterData {
  get nodeType(): number {
    return nodeTypes.COMMENT_NODE;
  }
  get nodeName(): string {
    return '#comment';
  }
}

export class DocumentType extends ChildNode {
  readonly name: string;

  constructor(name: string) {
    super();
    this.name = name;
  }

  get nodeType(): number {
    return nodeTypes.DOCUMENT_TYPE_NODE;
  }
  get nodeName(): string {
    return this.name;
  }
  [shallowCopy](document: Document): Node {
    return inDocument(new DocumentType(this.name), document);
  }
}

/** https://dom.spec.whatwg.org/#dom-node-normalize */
export function mergeTexts(root: Node): void {
  for (const text of subtree(root).filter((node) => node instanceof Text)) {
    const { previous } = text[links];
    if (text.data !== '' && !(previous instanceof Text)) continue;
    if (text.data !== '') (previous as Text).appendData(text.data);
    detach(text);
  }
}

tagClasses(CharacterData, Text, Comment, DocumentType);
