// Which declarations apply to an element: https://drafts.csswg.org/css-cascade/#cascading.
import { declarationsOf } from '../dom/attribute_views.ts';
import type { Element } from '../dom/element.ts';
import type { Node } from '../dom/node.ts';
import { compile } from '../dom/selectors.ts';
import { links, revision, rootOf } from '../dom/tree.ts';
import type { ParsedSheet, Rule } from './css_rules.ts';
import { parsedSheetsIn } from './style_sheets.ts';
import type { Style } from './styles.ts';

const viewport = () => require('./viewport.ts') as typeof import('./viewport.ts');

const tests = new Map<string, (element: Element) => boolean>();

/** A selector with a state that we do not have, such as `:invalid`, matches nothing. */
function matches(element: Element, selector: string): boolean {
  if (!tests.has(selector)) {
    try {
      tests.set(selector, compile(selector, rootOf(element)));
    } catch {
      tests.set(selector, () => false);
    }
  }
  return tests.get(selector)?.(element) === true;
}

const sheetsByRoot = new Map<Node, ParsedSheet[]>();
let listedAt = -1;

function sheetsIn(root: Node): ParsedSheet[] {
  if (listedAt !== revision.count) sheetsByRoot.clear();
  listedAt = revision.count;
  const sheets = sheetsByRoot.get(root) ?? parsedSheetsIn(root);
  sheetsByRoot.set(root, sheets);
  return sheets;
}

/** The weakest first. */
function rulesFor(element: Element, root: Node, keys: string[]): Rule[] {
  const { host } = root[links];
  const applies = (rule: Rule) =>
    (rule.host === undefined || (host !== null && matches(host, rule.host))) &&
    (rule.selector === '' || matches(element, rule.selector)) &&
    rule.media.every((query) => viewport().mediaMatches(query));
  return sheetsIn(root)
    .flatMap(({ rules }) =>
      keys
        .flatMap((key) => rules.get(key) ?? [])
        .filter(applies)
        .sort((a, b) => a.position - b.position),
    )
    .sort((a, b) => a.weight - b.weight);
}

const important = /\s*!\s*important$/i;

export function cascadedStyle(element: Element): Style {
  const { shadow } = element[links];
  const classes = element.getAttribute('class')?.match(/\S+/g) ?? [];
  const keys = [
    '*',
    element.localName.toLowerCase(),
    `#${element.getAttribute('id')}`,
    ...classes.map((name) => `.${name}`),
  ];
  const rules = [...(shadow ? rulesFor(element, shadow, [':host']) : []), ...rulesFor(element, rootOf(element), keys)];
  const all = [...rules.flatMap(({ declarations }) => declarations), ...declarationsOf(element)];
  const style: Style = new Map();
  for (const [name, value] of [...all, ...all.filter(([, text]) => important.test(text))]) {
    // A shorthand undoes what its parts were given before.
    for (const other of style.keys()) if (other.startsWith(`${name}-`) && !name.startsWith('--')) style.delete(other);
    style.set(name, value.replace(important, ''));
  }
  return style;
}

export function hasKeyframes(element: Element, name: string): boolean {
  const roots = [rootOf(element), element[links].shadow ?? element.getRootNode({ composed: true })];
  return roots.flatMap(sheetsIn).some(({ keyframes }) => keyframes.has(name));
}
