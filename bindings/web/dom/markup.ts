// HTML text to nodes and back.
import type { Element } from './element.ts';
import { createElement, HTMLTemplateElement, startedScripts } from './html_elements.ts';
import { Comment, DocumentFragment, type Node, Text } from './node.ts';
import { childrenOf, isElement, replaceAll } from './tree.ts';

export type Token =
  | { type: 'open'; name: string; attributes: Record<string, string>; end: number }
  | { type: 'close'; name: string }
  | { type: 'text' | 'comment'; data: string };

/** Every `open` has its `close`. `end` is the offset just past the start tag. */
export function tokenize(html: string): Token[] {
  if (!/[<&]/.test(html)) return html === '' ? [] : [{ type: 'text', data: html }];
  const { Parser } = require('htmlparser2') as typeof import('htmlparser2');
  const tokens: Token[] = [];
  const parser: InstanceType<typeof Parser> = new Parser({
    onopentag: (name, attributes) => tokens.push({ type: 'open', name, attributes, end: parser.endIndex + 1 }),
    onclosetag: (name) => tokens.push({ type: 'close', name }),
    oncomment: (data) => tokens.push({ type: 'comment', data }),
    ontext(data) {
      const last = tokens.at(-1);
      if (last?.type === 'text') last.data += data;
      else tokens.push({ type: 'text', data });
    },
  });
  parser.end(html);
  return tokens;
}

export function setAttributes(element: Element, attributes: Record<string, string>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/** Adds the node that a token begins to `parent`, and returns it. */
export function build(parent: Node, token: Exclude<Token, { type: 'close' }>): Node {
  const container = parent instanceof HTMLTemplateElement ? parent.content : parent;
  if (token.type !== 'open') return container.appendChild(new (token.type === 'text' ? Text : Comment)(token.data));
  const element = createElement(token.name);
  if (token.name === 'script') startedScripts.add(element);
  setAttributes(element, token.attributes);
  return container.appendChild(element);
}

/** Replaces the children of `parent`, or the content of a template. */
export function setMarkup(parent: Node, html: string): void {
  replaceAll(parent instanceof HTMLTemplateElement ? parent.content : parent, parseFragment(html));
}

export function parseFragment(html: string): Node[] {
  const open: Node[] = [new DocumentFragment()];
  for (const token of tokenize(html)) {
    if (token.type === 'close') open.pop();
    else if (token.type === 'open') open.push(build(open[open.length - 1], token));
    else build(open[open.length - 1], token);
  }
  return open.slice(0, 1);
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };
const escaped = (text: string, special: RegExp) => text.replace(special, (character) => entities[character]);
const voidElements = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

export function startTag(element: Element): string {
  const attributes = element.attributes.map(({ name, value }) => ` ${name}="${escaped(value, /[&<>"\u00a0]/g)}"`);
  return `<${element.localName}${attributes.join('')}>`;
}

export function serialize(node: Node): string {
  if (node instanceof Comment) return `<!--${node.data}-->`;
  if (!isElement(node)) {
    const isRaw = /^(script|style)$/.test(node.parentElement?.localName ?? '');
    return isRaw ? node.textContent : escaped(node.textContent, /[&<>\u00a0]/g);
  }
  if (voidElements.test(node.localName)) return startTag(node);
  return `${startTag(node)}${childrenOf(node).map(serialize).join('')}</${node.localName}>`;
}
