// Scrolling, resizing, media queries and fullscreen. Each takes effect at once and is announced by the next frame:
// https://drafts.csswg.org/cssom-view/#events.

import { atRenderStep } from 'native:web';
import { Event } from '../../common/event.ts';
import { type Callback, defineEventHandler, EventTarget } from '../../common/event_target.ts';
import { noteGap } from '../../common/notices.ts';
import { tagClasses } from '../../common/properties.ts';
import { fireFromTask } from '../callbacks.ts';
import { document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { announce } from '../dom/tree.ts';
import { attention } from '../dom/tree_scope.ts';
import { MediaQueryListEvent } from '../events.ts';
import { scope } from '../global_scope.ts';
import { boxOf, pixels, scrollOffset, scrollOffsets, viewport } from './layout.ts';
import { oncePerFrame } from './layout_changes.ts';

type Position = number | { top?: number };

const root = () => document.documentElement as Element;
const scrolled = new Set<Element>();

const requestScrollEvents = oncePerFrame('scroll', () => {
  const elements = [...scrolled];
  scrolled.clear();
  for (const element of elements) {
    const isPage = element === root();
    fireFromTask(isPage ? document : element, new Event('scroll', { bubbles: isPage }));
  }
});

/** Scrolls as far as it is told to. Only a user can go past what the inline styles leave room for. */
export function setScrollOffset(element: Element, top: number): void {
  if (top === scrollOffset(element)) return;
  scrollOffsets.set(element, top);
  scrolled.add(element);
  requestScrollEvents();
  announce({ type: 'state', target: element });
}

export function scrollElement(element: Element, top: number): void {
  const { contentHeight, height } = boxOf(element);
  setScrollOffset(element, Math.max(0, Math.min(Number(top) || 0, contentHeight - height)));
}

export function scrollSideways(left: number): void {
  if (left > 0) noteGap('ignored', 'scrolling sideways');
}

export function topFrom(x: Position, y?: number): number | undefined {
  if (typeof x !== 'object') return y;
  if (Reflect.get(x, 'behavior') === 'smooth') noteGap('ignored', 'smooth scrolling');
  return x.top;
}

export const scrollTo = (x: Position, y?: number): void => root().scrollTo(x, y);
export const scrollBy = (x: Position, y?: number): void => root().scrollBy(x, y);

/** The globals whose values change. */
export const readings: Record<string, () => number> = {
  innerWidth: () => viewport.width,
  innerHeight: () => viewport.height,
  scrollY: () => scrollOffset(root()),
  pageYOffset: () => scrollOffset(root()),
};

function holds(condition: string): boolean {
  const [, bound, side, length] = /\((min|max)-(width|height)\s*:\s*([^\s)]+)\s*\)/.exec(condition) ?? [];
  const orientation = viewport.width > viewport.height ? 'landscape' : 'portrait';
  if (!bound) return new RegExp(`\\b(all|screen|light|no-preference|${orientation})\\b`).test(condition);
  const excess = viewport[side as 'width' | 'height'] - (pixels(length, 0) ?? 0);
  return bound === 'min' ? excess >= 0 : excess <= 0;
}

export const mediaMatches = (media: string): boolean =>
  media.split(',').some((query) => query.split(/\band\b/).every(holds));

export class MediaQueryList extends EventTarget {
  readonly media: string;

  constructor(media: string) {
    super();
    this.media = `${media}`;
  }

  get matches(): boolean {
    return mediaMatches(this.media);
  }
  addListener(listener: Callback): void {
    this.addEventListener('change', listener);
  }
  removeListener(listener: Callback): void {
    this.removeEventListener('change', listener);
  }
}

defineEventHandler(MediaQueryList.prototype, 'change');
tagClasses(MediaQueryList);

const lastMatches = new Map<MediaQueryList, boolean>();

export function matchMedia(media: string): MediaQueryList {
  const list = new MediaQueryList(media);
  lastMatches.set(list, list.matches);
  return list;
}

const requestResizeEvent = oncePerFrame('resize', () => fireFromTask(scope, new Event('resize')));

const requestMediaEvents = oncePerFrame('media-query', () => {
  for (const [list, matched] of lastMatches) {
    const { media, matches } = list;
    lastMatches.set(list, matches);
    if (matches !== matched) fireFromTask(list, new MediaQueryListEvent('change', { media, matches }));
  }
});

export function resizeViewport(width: number, height: number): void {
  if (width === viewport.width && height === viewport.height) return;
  Object.assign(viewport, { width, height });
  requestResizeEvent();
  requestMediaEvents();
  announce({ type: 'state', target: document });
}

/** Whether the user has clicked or typed, without which a page may not go fullscreen. */
export const userActivation = { hasBeenActive: false };

export function setFullscreen(element: Element | null): Promise<void> {
  const target = element ?? attention.fullscreen;
  if (!target || !userActivation.hasBeenActive) return Promise.reject(new TypeError('Permissions check failed'));
  return new Promise((resolve) => {
    atRenderStep('fullscreen', () => {
      attention.fullscreen = element;
      resolve();
      fireFromTask(target, new Event('fullscreenchange', { bubbles: true }));
    });
  });
}
