// The event interfaces that only add fields to Event.
import { Event, type EventInit, shadowTrees } from '../common/event.ts';
import { defineHidden, tagClasses } from '../common/properties.ts';

type EventClass<Fields> = new (type: string, init?: EventInit & Partial<Fields>) => Event & Fields;

const given = new WeakMap<Event, Record<string, unknown>>();

function eventClass<Own extends object, Inherited = unknown>(
  name: string,
  defaults: Own,
  Base = Event as unknown as EventClass<Inherited>,
): EventClass<Own & Inherited> {
  const type = class extends (Base as EventClass<object>) {
    constructor(...args: [type: string, init?: EventInit]) {
      super(...args);
      if (!given.has(this)) given.set(this, { ...args[1] });
    }
  };
  for (const [key, fallback] of Object.entries(defaults)) {
    function get(this: Event): unknown {
      const { [key]: value = fallback } = given.get(this) ?? {};
      return key === 'relatedTarget' ? (shadowTrees.seenFrom?.(value, this.currentTarget) ?? value) : value;
    }
    Object.defineProperty(type.prototype, key, { get, configurable: true });
  }
  if ('altKey' in defaults) defineHidden(type.prototype, 'getModifierState', getModifierState);
  tagClasses(Object.defineProperty(type, 'name', { value: name }));
  return type as unknown as EventClass<Own & Inherited>;
}

function getModifierState(this: Event, key: string): boolean {
  return Reflect.get(this, key === 'Control' ? 'ctrlKey' : `${key.toLowerCase()}Key`) === true;
}

const anything = undefined as unknown;
const nothing = null as unknown;
const modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const zeros = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, 0])) as object;
const position = zeros(
  'x y clientX clientY pageX pageY screenX screenY movementX movementY offsetX offsetY layerX layerY',
);
const pen = zeros('pressure tangentialPressure tiltX tiltY twist');

export const UIEvent = eventClass('UIEvent', { detail: 0, view: nothing, which: 0 });
export const MouseEvent = eventClass(
  'MouseEvent',
  {
    ...modifiers,
    ...position,
    button: 0,
    buttons: 0,
    relatedTarget: nothing,
    fromElement: nothing,
    toElement: nothing,
  },
  UIEvent,
);
export const PointerEvent = eventClass(
  'PointerEvent',
  { ...pen, pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1 },
  MouseEvent,
);
export const KeyboardEvent = eventClass(
  'KeyboardEvent',
  { ...modifiers, key: '', code: '', keyCode: 0, charCode: 0, location: 0, repeat: false, isComposing: false },
  UIEvent,
);
export const FocusEvent = eventClass('FocusEvent', { relatedTarget: nothing }, UIEvent);
export const InputEvent = eventClass('InputEvent', { data: nothing, inputType: '', isComposing: false }, UIEvent);
export const TextEvent = eventClass('TextEvent', { data: '' }, UIEvent);
export const SubmitEvent = eventClass('SubmitEvent', { submitter: nothing });
export const ToggleEvent = eventClass('ToggleEvent', { oldState: '', newState: '', source: nothing });
export const ErrorEvent = eventClass('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: anything });
export const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', { promise: anything, reason: anything });
export const ProgressEvent = eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 });
export const HashChangeEvent = eventClass('HashChangeEvent', { oldURL: '', newURL: '' });
export const PopStateEvent = eventClass('PopStateEvent', { state: nothing });
export const PageTransitionEvent = eventClass('PageTransitionEvent', { persisted: false });
export const MediaQueryListEvent = eventClass('MediaQueryListEvent', { media: '', matches: false });
export const TransitionEvent = eventClass('TransitionEvent', { propertyName: '', elapsedTime: 0, pseudoElement: '' });
export const AnimationEvent = eventClass('AnimationEvent', { animationName: '', elapsedTime: 0, pseudoElement: '' });
export const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', { previousPriority: '' });
