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
  [
    () => require('./dom/html_elements.ts'),
    `HTMLBodyElement HTMLCanvasElement HTMLDetailsElement HTMLSelectElement HTMLTemplateElement HTMLTextAreaElement`,
  ],
  [() => require('./dom/mutation_observer.ts'), 'MutationRecord'],
  [() => require('./dom/node.ts'), 'CharacterData'],
  [() => require('./environment.ts'), 'Storage'],
  [
    () => require('./events.ts'),
    'MediaQueryListEvent PageTransitionEvent SubmitEvent TaskPriorityChangeEvent ToggleEvent',
  ],
  [() => require('./idle_deadline.ts'), 'IdleDeadline'],
  [() => require('./navigation.ts'), 'History Location'],
  [() => require('./rendering/animations.ts'), 'Animation'],
  [() => require('./rendering/viewport.ts'), 'MediaQueryList'],
  [() => require('./scheduler.ts'), 'Scheduler'],
];

export function rareGlobal(name: string): unknown {
  return modules.find(([, names]) => names.split(/\s+/).includes(name))?.[0]()[name];
}
