// Style sheets are not applied. That is a gap once the page has a sheet and waits for something that it could cause.
import { noteGap } from '../../common/notices.ts';
import { document } from '../dom/document.ts';
import type { Element } from '../dom/element.ts';
import { elementsBelow, isElement, watchers } from '../dom/tree.ts';

const effects = {
  transition: { rules: /transition[\w-]*\s*:/i, advice: 'Put the transition in an inline style.' },
  animation: { rules: /@keyframes/i, advice: 'Use element.animate.' },
  layout: {
    rules: /\b(width|height|display|position|margin|padding|inset|top|flex|grid|transform|font)[\w-]*\s*:/i,
    advice: 'Give the observed elements their sizes in inline styles.',
  },
};

export type Effect = keyof typeof effects;

const awaited = new Set<Effect>();

/** Undefined for a sheet that is on a server, and so may hold anything. */
function textOf(element: Element): string | undefined {
  if (element.localName === 'style') return element.textContent;
  const href = element.getAttribute('href');
  if (element.localName !== 'link' || !href || !/stylesheet/i.test(element.getAttribute('rel') ?? '')) return '';
  const resources = require('../resources.ts') as typeof import('../resources.ts');
  const { resource } = resources.locate(resources.absolute(href));
  return resource && resources.textOf(resource);
}

function check(elements: Element[]): void {
  for (const text of elements.map(textOf)) {
    for (const effect of text === '' ? [] : awaited) {
      const { rules, advice } = effects[effect];
      if (text === undefined || rules.test(text) || text.includes('@import')) {
        noteGap('ignored', `a style sheet's ${effect}`, advice);
      }
    }
  }
}

watchers.push(({ target, addedNodes = [] }) => {
  if (!target.isConnected) return;
  // A change to a text node may be one to the sheet around it.
  const changed = [isElement(target) ? target : (target.parentNode ?? target), ...addedNodes];
  check([...changed, ...addedNodes.flatMap(elementsBelow)].filter(isElement));
});

export function awaitEffect(effect: Effect): void {
  if (awaited.has(effect)) return;
  awaited.add(effect);
  check(elementsBelow(document));
}
