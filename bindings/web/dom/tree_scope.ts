// What documents and shadow roots share: https://dom.spec.whatwg.org/#mixin-documentorshadowroot.
import { shadowTrees } from '../../common/event.ts';
import type { CSSStyleSheet } from '../rendering/style_sheets.ts';
import type { Element } from './element.ts';
import { ParentNode } from './parent_node.ts';
import { isDocument, links, rootOf } from './tree.ts';

const sheets = () => require('../rendering/style_sheets.ts') as typeof import('../rendering/style_sheets.ts');

/** The elements that the user's input has singled out. */
export const attention = {
  focused: null as Element | null,
  hovered: null as Element | null,
  pressed: null as Element | null,
  fullscreen: null as Element | null,
  /** The open modal dialogs, the topmost last. */
  modals: [] as Element[],
};

export abstract class TreeScope extends ParentNode {
  get activeElement(): Element | null {
    const { focused } = attention;
    const seen = focused?.[links].isConnected ? (shadowTrees.seenFrom?.(focused, this) ?? focused) : null;
    if (seen && rootOf(seen) === this) return seen;
    return isDocument(this) ? this.body : null;
  }
  get adoptedStyleSheets(): CSSStyleSheet[] {
    return sheets().adoptedBy(this);
  }
  set adoptedStyleSheets(adopted: CSSStyleSheet[]) {
    sheets()
      .adoptedBy(this)
      .splice(0, Number.POSITIVE_INFINITY, ...adopted);
  }
  get styleSheets(): CSSStyleSheet[] {
    return sheets().sheetsOfElementsIn(this);
  }
}
