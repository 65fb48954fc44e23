// The event interfaces that only add fields to Event.
import { Event, type EventInit } from '../common/event.ts';
import { tagClasses } from '../common/properties.ts';

type EventClass<Fields> = new (type: string, init?: EventInit & Partial<Fields>) => Event & Fields;

function eventClass<Own extends object, Inherited = unknown>(
  name: string,
  defaults: Own,
  Base = Event as unknown as EventClass<Inherited>,
): EventClass<Own & Inherited> {
  const type = class extends (Base as EventClass<object>) {
    constructor(...args: [type: string, init?: EventInit]) {
      super(...args);
      const init: Record<string, unknown> = { ...args[1] };
      for (const [key, value] of Object.entries(defaults)) {
        Object.defineProperty(this, key, { value: init[key] === undefined ? value : init[key], configurable: true });
      }
    }
  };
  tagClasses(Object.defineProperty(type, 'name', { value: name }));
  return type as unknown as EventClass<Own & Inherited>;
}

const anything = undefined as unknown;
const nothing = null as unknown;
const modifiers = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const position = { clientX: 0, clientY: 0, pageX: 0, pageY: 0, screenX: 0, screenY: 0, movementX: 0, movementY: 0 };

export const UIEvent = eventClass('UIEvent', { detail: 0, view: nothing });
export const MouseEvent = eventClass(
  'MouseEvent',
  { ...modifiers, ...position, button: 0, buttons: 0, relatedTarget: nothing },
  UIEvent,
);
export const PointerEvent = eventClass('PointerEvent', { pointerId: 0, pointerType: '' }, MouseEvent);
export const KeyboardEvent = eventClass('KeyboardEvent', { ...modifiers, key: '', code: '', repeat: false }, UIEvent);
export const FocusEvent = eventClass('FocusEvent', { relatedTarget: nothing }, UIEvent);
export const InputEvent = eventClass('InputEvent', { data: nothing, inputType: '' }, UIEvent);
export const SubmitEvent = eventClass('SubmitEvent', { submitter: nothing });
export const ToggleEvent = eventClass('ToggleEvent', { oldState: '', newState: '' });
export const ErrorEvent = eventClass('ErrorEvent', { message: '', filename: '', lineno: 0, colno: 0, error: anything });
export const PromiseRejectionEvent = eventClass('PromiseRejectionEvent', { promise: anything, reason: anything });
export const ProgressEvent = eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 });
export const HashChangeEvent = eventClass('HashChangeEvent', { oldURL: '', newURL: '' });
export const PopStateEvent = eventClass('PopStateEvent', { state: nothing });
export const PageTransitionEvent = eventClass('PageTransitionEvent', { persisted: false });
export const MediaQueryListEvent = eventClass('MediaQueryListEvent', { media: '', matches: false });
export const TransitionEvent = eventClass('TransitionEvent', { propertyName: '', elapsedTime: 0 });
export const AnimationEvent = eventClass('AnimationEvent', { animationName: '', elapsedTime: 0 });
export const TaskPriorityChangeEvent = eventClass('TaskPriorityChangeEvent', { previousPriority: '' });
