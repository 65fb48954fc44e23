import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Keeps a child of a scrolling box in view. Unlike `scrollIntoView`, it never scrolls the page. */
export function useReveal<Box extends HTMLElement>(
  whenChanged: unknown[],
  selector = '[data-reveal]',
): RefObject<Box | null> {
  const ref = useRef<Box>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    const child = box?.querySelector(selector)?.getBoundingClientRect();
    if (!box || !child) return;
    const view = box.getBoundingClientRect();
    if (child.top < view.top || child.bottom > view.bottom) box.scrollTop += child.top - view.top - view.height / 2;
    if (child.left < view.left || child.right > view.right) box.scrollLeft += child.left - view.left;
  }, whenChanged);
  return ref;
}
