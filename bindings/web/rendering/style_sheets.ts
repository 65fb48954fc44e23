// The style sheets of a page and of its shadow trees: https://drafts.csswg.org/cssom/#css-style-sheets.
import { noteGap } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import type { Node } from '../dom/node.ts';
import { deepSubtree, elementsBelow, isElement, watchers } from '../dom/tree.ts';
import type { ParsedSheet } from './css_rules.ts';
import { noteSheet, sheets } from './styles.ts';

const resources = () => require('../resources.ts') as typeof import('../resources.ts');
const cssRules = () => require('./css_rules.ts') as typeof import('./css_rules.ts');

/** The text of each rule that a script has added, or of all that `replace` was given. */
const additions = new WeakMap<CSSStyleSheet, string[]>();
const additionsTo = (sheet: CSSStyleSheet) => additions.get(sheet) ?? [];

export class CSSStyleSheet {
  ownerNode: Element | null = null;
  disabled = false;

  /** Libraries read its length, to add a rule at the end. */
  get cssRules() {
    return additionsTo(this).map((cssText) => ({ cssText }));
  }

  replaceSync(text: string): void {
    additions.set(this, [`${text}`]);
    noteSheet(document, `${text}`);
  }
  replace(text: string): Promise<CSSStyleSheet> {
    this.replaceSync(text);
    return Promise.resolve(this);
  }
  insertRule(text: string, index = 0): number {
    additions.set(this, additionsTo(this).toSpliced(index, 0, `${text}`));
    noteSheet(document, `${text}`);
    return index;
  }
  deleteRule(index: number): void {
    additionsTo(this).splice(index, 1);
    noteSheet(document, '');
  }
}

const byElement = new WeakMap<Element, CSSStyleSheet>();
const adopted = new WeakMap<Node, CSSStyleSheet[]>();
const files = new Map<string, string | undefined>();
const parsed = new Map<string, ParsedSheet>();

function isSheet(element: Element): boolean {
  if (element.localName !== 'link') return element.localName === 'style';
  return element.hasAttribute('href') && /stylesheet/i.test(element.getAttribute('rel') ?? '');
}

export function sheetOf(ownerNode: Element): CSSStyleSheet {
  const sheet = byElement.get(ownerNode) ?? Object.assign(new CSSStyleSheet(), { ownerNode });
  byElement.set(ownerNode, sheet);
  return sheet;
}

export function adoptedBy(root: Node): CSSStyleSheet[] {
  const list = adopted.get(root) ?? [];
  adopted.set(root, list);
  // The caller may change the list.
  if (sheets.exist) noteSheet(root, '');
  return list;
}

export const sheetsOfElementsIn = (root: Node): CSSStyleSheet[] => elementsBelow(root).filter(isSheet).map(sheetOf);

const sheetsIn = (root: Node) =>
  [...sheetsOfElementsIn(root), ...(adopted.get(root) ?? [])].filter(({ disabled }) => !disabled);

function fileAt(href: string): string | undefined {
  if (!files.has(href)) {
    const { resource } = resources().locate(resources().absolute(href));
    files.set(href, resource && resources().textOf(resource));
  }
  return files.get(href);
}

/** Undefined for a sheet that is on a server, and so may hold anything. */
function textOf(sheet: CSSStyleSheet): string | undefined {
  const owner = sheet.ownerNode;
  const own = owner?.localName === 'link' ? fileAt(`${owner.getAttribute('href')}`) : (owner?.textContent ?? '');
  const text = own === undefined ? own : own + additionsTo(sheet).join('\n');
  return text && owner?.getAttribute('media') ? `@media ${owner.getAttribute('media')} {${text}}` : text;
}

function parsedFrom(text: string): ParsedSheet {
  const sheet = parsed.get(text) ?? cssRules().parseSheet(text);
  parsed.set(text, sheet);
  return sheet;
}

export const parsedSheetsIn = (root: Node): ParsedSheet[] =>
  sheetsIn(root).map((sheet) => parsedFrom(textOf(sheet) ?? ''));

export type Effect = 'transition' | 'animation' | 'layout';

const layoutRules = /\b(width|height|display|position|margin|padding|inset|top|flex|grid|transform|font)[\w-]*\s*:/i;
const awaited = new Set<Effect>();

/** What a sheet could cause and we would miss is a gap, once a script waits for it. */
function check(root: Node): void {
  for (const text of sheetsIn(root).map(textOf)) {
    if (awaited.has('layout') && (text === undefined || layoutRules.test(text) || text.includes('@import'))) {
      noteGap('ignored', "a style sheet's layout", 'Give the observed elements their sizes in inline styles.');
    }
    if (!sheets.areAwaited) continue;
    if (text === undefined) {
      noteGap('ignored', 'the transitions and animations of a style sheet on a server', 'Save it beside the page.');
    } else if (/transition|animation|@import/i.test(text) && parsedFrom(text).leftOut) {
      noteGap('ignored', `the transitions and animations under ${parsedFrom(text).leftOut} in a style sheet`);
    }
  }
}

const checkAll = (top: Node) => new Set(deepSubtree(top).map((node) => node.getRootNode())).forEach(check);

watchers.push(({ type, target }) => {
  const isAboutSheet = type === 'state' && (!isElement(target) || isSheet(target));
  if (isAboutSheet && awaited.size > 0) checkAll(target);
});

export function awaitEffect(effect: Effect): void {
  if (awaited.has(effect)) return;
  awaited.add(effect);
  sheets.areAwaited ||= effect !== 'layout';
  // A change that is waiting for its frame may now start something that a script can see.
  if (sheets.exist) noteSheet(document, '');
}

tagClasses(CSSStyleSheet);
