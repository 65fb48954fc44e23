// Classes that we have and that scripts seldom name. As lazy globals, each would add to the start of every run.

const modules: [load: () => Record<string, unknown>, names: string][] = [
  [
    () => require('../common/web_streams.ts'),
    `ByteLengthQueuingStrategy CountQueuingStrategy ReadableByteStreamController ReadableStreamBYOBReader
    ReadableStreamBYOBRequest ReadableStreamDefaultController ReadableStreamDefaultReader
    TransformStreamDefaultController WritableStreamDefaultController WritableStreamDefaultWriter`,
  ],
  [() => require('../common/performance.ts'), 'Performance'],
  [
    () => require('../common/performance_timeline.ts'),
    'PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserverEntryList',
  ],
  [() => require('./dom/attribute_views.ts'), 'CSSStyleDeclaration DOMTokenList'],
  [() => require('./dom/attributes.ts'), 'Attr NamedNodeMap'],
  [() => require('./dom/character_data.ts'), 'CharacterData DocumentType'],
  [
    () => require('./dom/controls.ts'),
    `HTMLButtonElement HTMLFormElement HTMLInputElement HTMLLabelElement HTMLOptionElement HTMLSelectElement
    HTMLTextAreaElement`,
  ],
  [() => require('./dom/creation.ts'), 'HTMLBodyElement HTMLDivElement HTMLHeadElement HTMLHtmlElement'],
  [() => require('./dom/custom_elements.ts'), 'CustomElementRegistry customElements'],
  [() => require('./dom/dialog.ts'), 'HTMLDialogElement'],
  [() => require('./dom/document.ts'), 'HTMLDocument'],
  [() => require('./dom/foreign_elements.ts'), 'MathMLElement SVGElement'],
  [() => require('./dom/forms.ts'), 'FormData'],
  [() => require('./dom/html_elements.ts'), 'HTMLAnchorElement HTMLDetailsElement HTMLTemplateElement'],
  [
    () => require('./dom/loading_elements.ts'),
    'HTMLIFrameElement HTMLImageElement HTMLLinkElement HTMLScriptElement HTMLStyleElement',
  ],
  [() => require('./dom/mutation_observer.ts'), 'MutationRecord'],
  [() => require('./dom/parser.ts'), 'DOMParser'],
  [() => require('./dom/shadow.ts'), 'HTMLSlotElement ShadowRoot'],
  [() => require('./dom/traversal.ts'), 'NodeIterator TreeWalker'],
  [() => require('./environment.ts'), 'Storage trustedTypes'],
  [
    () => require('./events.ts'),
    'MediaQueryListEvent PageTransitionEvent SubmitEvent TaskPriorityChangeEvent TextEvent ToggleEvent',
  ],
  [() => require('./idle_deadline.ts'), 'IdleDeadline'],
  [() => require('./navigation.ts'), 'History Location'],
  [() => require('./rendering/animations.ts'), 'Animation'],
  [() => require('./rendering/style_sheets.ts'), 'CSSStyleSheet'],
  [() => require('./rendering/viewport.ts'), 'MediaQueryList'],
  [() => require('./scheduler.ts'), 'Scheduler'],
];

export function rareGlobal(name: string): unknown {
  return modules.find(([, names]) => names.includes(name) && names.split(/\s+/).includes(name))?.[0]()[name];
}
