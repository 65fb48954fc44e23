import { atRenderStep, type RenderStep } from 'native:web';
import { watchers } from '../dom/tree.ts';

/** Returns a function that asks for `callback` at that step of the next frame, once however often it is called. */
export function oncePerFrame(step: RenderStep, callback: (frameTime: number) => void): () => void {
  let requested = false;
  return () => {
    if (requested) return;
    requested = true;
    atRenderStep(step, (frameTime) => {
      requested = false;
      callback(frameTime);
    });
  };
}

/** Like `oncePerFrame`, and any change to the page asks too while there are targets to observe. */
export function afterLayoutChanges(
  step: RenderStep,
  hasTargets: () => boolean,
  callback: (frameTime: number) => void,
): () => void {
  const request = oncePerFrame(step, callback);
  watchers.push(({ target }) => {
    if (hasTargets() && target.isConnected) request();
  });
  return request;
}
