// window.postMessage: https://html.spec.whatwg.org/#window-post-message-steps.
import { queueTask } from 'native:web';
import { MessageEvent } from '../common/event.ts';
import type { EventTarget } from '../common/event_target.ts';
import { fireMessage } from './callbacks.ts';
import { callingFrame } from './callers.ts';
import { scope } from './global_scope.ts';
import { origin } from './origin.ts';
import { pack, type Transfer, unpack } from './wire.ts';

type Options = string | { targetOrigin?: string; transfer?: Transfer };

export function postToWindow(target: EventTarget, message: unknown, options: Options = {}, transfer?: Transfer): void {
  const { targetOrigin = '/', transfer: moved } =
    typeof options === 'string' ? { targetOrigin: options, transfer } : (options ?? {});
  const packed = pack(message, moved);
  if (targetOrigin !== '*' && targetOrigin !== '/' && new URL(targetOrigin).origin !== origin) return;
  const source = callingFrame() ?? scope;
  queueTask('message', () => {
    fireMessage(target, new MessageEvent('message', { ...unpack(packed), origin, source }));
  });
}

export function postMessage(message: unknown, options?: Options, transfer?: Transfer): void {
  postToWindow(scope, message, options, transfer);
}
