// Lets parse5 build our nodes as it goes, so that scripts and custom elements see a page that is half parsed.
import { Parser, type Token, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { tagClasses } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';
import { Comment, DocumentType, Text } from './character_data.ts';
import { createElement } from './creation.ts';
import { Document, inertDocument } from './document.ts';
import { attributeValues, changeAttribute, type Element, HTML, parserMade } from './element.ts';
import { container, inDocument, type Node } from './node.ts';
import { DocumentFragment } from './parent_node.ts';
import { customization, type Run, reacting } from './reactions.ts';
import { childrenOf, detach, documentOf, insert, isElement, links } from './tree.ts';

type Types = TreeAdapterTypeMap<Node, Node, Node, Document, Node, Element, Comment, Text, Element, DocumentType>;
export type HtmlParser = Parser<Types>;

const nameOf = ({ prefix, name }: Token.Attribute) => (prefix ? `${prefix}:${name}` : name);

function addText(parent: Node, text: string, next: Node | null): void {
  const previous = next ? next[links].previous : parent[links].last;
  if (previous instanceof Text) previous.appendData(text);
  else insert(parent, [inDocument(new Text(text), documentOf(parent))], next);
}

/** `run` is given for a page that is loading, whose custom elements are constructed at once. */
function adapterFor(document: Document, parser: () => HtmlParser | undefined, run?: Run): TreeAdapter<Types> {
  const owner = () => (parser()?.openElements.tmplCount ? inertDocument() : document);
  const shadowRoots = new Map<Element, Node>();
  let mode = 'no-quirks';

  function place(parent: Node, node: Node, next: Node | null): void {
    const shadowMode = run && isElement(node) && node.localName === 'template' && node.getAttribute('shadowrootmode');
    if ((shadowMode === 'open' || shadowMode === 'closed') && isElement(parent) && !parent[links].shadow) {
      shadowRoots.set(node as Element, parent.attachShadow({ mode: shadowMode }));
    } else {
      reacting(() => insert(parent, [node], next), run);
    }
  }
  function adoptAttributes(element: Element, attributes: Token.Attribute[]): void {
    const lacking = attributes.filter((attribute) => !element[attributeValues].has(nameOf(attribute)));
    reacting(() => {
      for (const attribute of lacking) changeAttribute(element, nameOf(attribute), attribute.value);
    }, run);
  }

  const adapter: Partial<TreeAdapter<Types>> = {
    createElement(tag, namespace, attributes) {
      const custom = run && namespace === HTML ? customization.construct?.(owner(), tag, run) : undefined;
      const element = custom ?? createElement(owner(), tag, namespace);
      if (tag === 'script' || tag === 'link') parserMade.set(element, run ? 'page' : 'fragment');
      adoptAttributes(element, attributes);
      return element;
    },
    createDocumentFragment: () => inDocument(new DocumentFragment(), document),
    createCommentNode: (data) => inDocument(new Comment(data), owner()),
    appendChild: (parent, node) => place(parent, node, null),
    insertBefore: place,
    insertText: (parent, text) => addText(parent, text, null),
    insertTextBefore: addText,
    detachNode: detach,
    adoptAttributes,
    setTemplateContent() {},
    getTemplateContent: (template) => shadowRoots.get(template) ?? template[container],
    setDocumentType: (into, name) => insert(into, [new DocumentType(name)], null),
    setDocumentMode(_, given) {
      mode = given;
    },
    getDocumentMode: () => mode as never,
    getFirstChild: (node) => node[links].first,
    getChildNodes: childrenOf,
    getParentNode: (node) => node[links].parent,
    getTagName: (element) => element.localName,
    getNamespaceURI: (element) => element.namespaceURI as never,
    getAttrList: (element) => Array.from(element[attributeValues], ([name, value]) => ({ name, value })),
    getNodeSourceCodeLocation: () => null,
  };
  return adapter as TreeAdapter<Types>;
}

export function parseInContext(context: Node, html: string, document: Document): Node[] {
  let parser: HtmlParser | undefined;
  const treeAdapter = adapterFor(document, () => parser);
  parser = Parser.getFragmentParser(isElement(context) ? context : createElement(document, 'body'), { treeAdapter });
  parser.tokenizer.write(html, true);
  return [parser.getFragment()];
}

/** `onScript` is told of each script element whose end tag has been read. */
export function documentParser(document: Document, run?: Run, onScript?: (script: Element) => void): HtmlParser {
  const treeAdapter = adapterFor(document, (): HtmlParser => parser, run);
  const parser: HtmlParser = Reflect.construct(Parser, [{ treeAdapter }, document, null, onScript]);
  return parser;
}

export function parseDocument(html: string): Document {
  const document = new Document();
  documentParser(document).tokenizer.write(html, true);
  return document;
}

export class DOMParser {
  parseFromString(html: string, type: string): Document {
    if (type !== 'text/html') throw unsupported('Parsing XML');
    return parseDocument(`${html}`);
  }
}

tagClasses(DOMParser);
