import { defineLazy } from '../../common/properties.ts';
import {
  captureRejectionSymbol,
  captures,
  defaults,
  type EmitterOptions,
  EventEmitter,
  errorMonitor,
  initializeEmitter,
} from '../emitter.ts';

const helpers = () => require('../event_helpers.ts') as typeof import('../event_helpers.ts');
const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');

Object.assign(EventEmitter, {
  EventEmitter,
  captureRejectionSymbol,
  errorMonitor,
  usingDomains: false,
  init(this: EventEmitter, options?: EmitterOptions): void {
    initializeEmitter(this, options);
  },
  listenerCount: (emitter: EventEmitter, name: string | symbol): number =>
    typeof emitter.listenerCount === 'function'
      ? emitter.listenerCount(name)
      : helpers().getEventListeners(emitter, name).length,
});

defineLazy(EventEmitter, {
  once: () => helpers().once,
  on: () => helpers().on,
  addAbortListener: () => helpers().addAbortListener,
  getEventListeners: () => helpers().getEventListeners,
  getMaxListeners: () => helpers().getMaxListeners,
  setMaxListeners: () => helpers().setMaxListeners,
  EventEmitterAsyncResource: () => helpers().makeAsyncResourceEmitter(),
});

Object.defineProperties(EventEmitter, {
  defaultMaxListeners: {
    enumerable: true,
    get: () => defaults.maxListeners,
    set(limit: number) {
      errors().validateNumber.call(undefined, limit, 'defaultMaxListeners', 0);
      defaults.maxListeners = limit;
    },
  },
  captureRejections: {
    configurable: true,
    enumerable: true,
    get: () => EventEmitter.prototype[captures],
    set(value: boolean) {
      errors().validateBoolean.call(undefined, value, 'EventEmitter.captureRejections');
      EventEmitter.prototype[captures] = value;
    },
  },
});

// `process` becomes an emitter when first asked for a member, and `instanceof` asks for none.
void globalThis.process?.on;

export default EventEmitter;
