// The timing of `element.animate`: https://drafts.csswg.org/web-animations-1/. Keyframes are not applied.
import { atRenderStep, runCallback } from 'native:web';
import { Event } from '../../common/event.ts';
import { defineEventHandler, EventTarget } from '../../common/event_target.ts';
import { tagClasses } from '../../common/properties.ts';
import { fireFromTask } from '../callbacks.ts';

export class Animation extends EventTarget {
  readonly #ready = Promise.withResolvers<Animation>();
  readonly #finished = Promise.withResolvers<Animation>();
  readonly #length: number;
  /** Only there to be replaced. */
  effect: unknown = {};
  playState = 'running';
  startTime: number | null = null;
  currentTime: number | null = 0;

  constructor(timing: number | { duration?: number; delay?: number; iterations?: number } = 0) {
    super();
    const { duration = 0, delay = 0, iterations = 1 } = typeof timing === 'object' ? timing : { duration: timing };
    this.#length = delay + (duration * iterations || 0);
    atRenderStep('animation', (frameTime) => this.#update(frameTime));
  }

  get ready(): Promise<Animation> {
    return this.#ready.promise;
  }
  get finished(): Promise<Animation> {
    return this.#finished.promise;
  }

  // Promises settle, and their jobs run, ahead of the events of the same frame.
  #update(frameTime: number): void {
    if (this.playState !== 'running') return;
    this.startTime ??= frameTime;
    this.currentTime = Math.min(frameTime - this.startTime, this.#length);
    this.#ready.resolve(this);
    if (this.currentTime < this.#length) {
      atRenderStep('animation', (next) => this.#update(next));
      return;
    }
    this.playState = 'finished';
    runCallback(() => this.#finished.resolve(this), 'animation finished');
    fireFromTask(this, new Event('finish'));
  }

  #stop(playState: string, eventType: string): void {
    this.playState = playState;
    atRenderStep('animation', () => fireFromTask(this, new Event(eventType)));
  }

  finish(): void {
    if (this.playState !== 'running') return;
    this.currentTime = this.#length;
    this.#finished.resolve(this);
    this.#stop('finished', 'finish');
  }

  cancel(): void {
    if (this.playState === 'idle') return;
    this.currentTime = null;
    this.finished.catch(() => {});
    this.#finished.reject(new DOMException('The user aborted a request.', 'AbortError'));
    this.#stop('idle', 'cancel');
  }
}

for (const type of ['finish', 'cancel']) defineEventHandler(Animation.prototype, type);
tagClasses(Animation);
