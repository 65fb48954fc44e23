// HTML text to nodes and back.
import { quirks } from '../quirks.ts';
import { Comment, Text } from './character_data.ts';
import { attributeValues, type Element, HTML } from './element.ts';
import { container, type Node } from './node.ts';
import { customization, enqueue, reacting } from './reactions.ts';
import { childrenOf, deepSubtree, documentOf, isElement, links, nodeTypes, replaceAll } from './tree.ts';

/** The nodes that `html` stands for inside `context`. Plain text needs no parser. */
export function parseFragment(context: Node, html: string, document = documentOf(context)): Node[] {
  if (!/[<&\r\0]/.test(html)) return html === '' ? [] : [new Text(html)];
  return (require('./parser.ts') as typeof import('./parser.ts')).parseInContext(context, html, document);
}

export function setMarkup(parent: Node, context: Element, html: string | null): void {
  reacting(() => {
    // Elements react in the order in which they first had something to react to.
    const leaving = quirks.removesBeforeParsing && customization.notify ? deepSubtree(parent).slice(1) : [];
    for (const element of leaving.filter(isElement)) enqueue(element, () => {});
    replaceAll(parent, parseFragment(context, html === null ? '' : `${html}`, documentOf(parent)));
  });
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };
const escaped = (text: string, special: RegExp) => text.replace(special, (character) => entities[character]);
const voidElements = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

export function startTag(element: Element): string {
  const attribute = ([name, value]: [string, string]) => ` ${name}="${escaped(value, /[&<>"\u00a0]/g)}"`;
  return `<${element.localName}${Array.from(element[attributeValues], attribute).join('')}>`;
}

export const serializeChildren = (node: Node): string => childrenOf(node[container]).map(serialize).join('');

export function serialize(node: Node): string {
  if (node instanceof Comment) return `<!--${node.data}-->`;
  if (node.nodeType === nodeTypes.DOCUMENT_TYPE_NODE) return `<!DOCTYPE ${node.nodeName}>`;
  if (node instanceof Text) {
    const isRaw = /^(SCRIPT|STYLE|NOSCRIPT|IFRAME)$/.test(node[links].parent?.nodeName ?? '');
    return isRaw ? node.data : escaped(node.data, /[&<>\u00a0]/g);
  }
  if (!isElement(node)) return serializeChildren(node);
  if (node.namespaceURI === HTML && voidElements.test(node.localName)) return startTag(node);
  return `${startTag(node)}${serializeChildren(node)}</${node.localName}>`;
}
