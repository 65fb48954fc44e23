// A stand-in for layout: every element is a block, stacked under its siblings, and sized by its style.
import { Text } from '../dom/character_data.ts';
import type { Element } from '../dom/element.ts';
import { isElement, revision } from '../dom/tree.ts';
import { computeStyles, isShown, shownAncestry, shownChildren, styleOf } from './styles.ts';

export const viewport = { width: 1280, height: 720 };
const lineHeight = 18;

export interface Box {
  top: number;
  left: number;
  width: number;
  height: number;
  contentHeight: number;
}

const noBox: Box = { top: 0, left: 0, width: 0, height: 0, contentHeight: 0 };
const boxes = new Map<Element, Box>();
let laidOutAt = -1;

/** A length in pixels. A percentage is of `whole`. */
export function pixels(value: string | undefined, whole: number): number | undefined {
  const [, amount, unit] = /^(-?[\d.]+)(px|%|vw|vh|r?em|)$/.exec(value ?? '') ?? [];
  const units: Record<string, number> = {
    '%': whole / 100,
    vw: viewport.width / 100,
    vh: viewport.height / 100,
    em: 16,
    rem: 16,
  };
  return amount === undefined ? undefined : Number(amount) * (units[unit] ?? 1);
}

/** Places an element at `flowTop` in its parent, and returns the room that it takes there. */
function place(element: Element, flowTop: number, parent: Box): number {
  if (!isShown(element)) return 0;
  const style = styleOf(element);
  const inFlow = !/absolute|fixed/.test(style.get('position') ?? '');
  const margin = pixels(style.get('margin-top'), parent.width) ?? 0;
  const offset = (side: string, whole: number) => (style.has('position') && pixels(style.get(side), whole)) || 0;
  const box = {
    top: (inFlow ? flowTop : parent.top) + margin + offset('top', viewport.height),
    left: parent.left + offset('left', parent.width),
    width: pixels(style.get('width'), parent.width) ?? parent.width,
    height: pixels(style.get('height'), parent.height) ?? 0,
    contentHeight: 0,
  };
  let filled = 0;
  for (const child of shownChildren(element)) {
    if (isElement(child)) filled += place(child, box.top + filled, box);
    else if (child instanceof Text && child.data.trim() !== '') filled += lineHeight;
  }
  box.height = pixels(style.get('height'), parent.height) ?? filled;
  box.contentHeight = Math.max(filled, box.height);
  boxes.set(element, box);
  return inFlow ? margin + box.height : 0;
}

/** Where the element is in the page, before any scrolling. Asking forces styles to be computed, as in a browser. */
export function boxOf(element: Element): Box {
  if (!element.isConnected) return noBox;
  if (laidOutAt !== revision.count) boxes.clear();
  laidOutAt = revision.count;
  const root = element.ownerDocument?.documentElement as Element;
  if (!boxes.has(root)) {
    computeStyles();
    place(root, 0, { ...noBox, ...viewport });
    Object.assign(boxes.get(root) ?? {}, viewport);
  }
  return boxes.get(element) ?? noBox;
}

export const hasBox = (element: Element): boolean => boxOf(element) !== noBox;

export const scrollOffsets = new WeakMap<Element, number>();
export const scrollOffset = (element: Element): number => scrollOffsets.get(element) ?? 0;

export function rect(x: number, y: number, width: number, height: number) {
  return { x, y, width, height, top: y, right: x + width, bottom: y + height, left: x };
}

export type Rect = ReturnType<typeof rect>;

export function clientRect(element: Element): Rect {
  if (!hasBox(element)) return rect(0, 0, 0, 0);
  const { left, top, width, height } = boxOf(element);
  const scrolled = shownAncestry(element).slice(1).map(scrollOffset);
  return rect(
    left,
    scrolled.reduce((y, offset) => y - offset, top),
    width,
    height,
  );
}
