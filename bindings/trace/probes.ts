// Has each job say which `then`, `await` or `queueMicrotask` it belongs to. No probe adds or removes a job.
import { awaitSite, claimJob, reactionSite, type Site } from 'native:probes';
import { inBrowser } from '../common/host_kind.ts';
import { AsyncFrame } from '../language/async_context.ts';

type Reaction = (value: unknown) => unknown;

const { apply } = Reflect;
const passOn: Reaction = (value) => value;
const throwOn: Reaction = (reason) => {
  throw reason;
};

function claiming(site: Site, reaction: unknown, otherwise: Reaction): Reaction {
  const react = typeof reaction === 'function' ? reaction : otherwise;
  return (value) => {
    claimJob(site);
    return react(value);
  };
}

export function claimingMicrotask(site: Site, callback: () => void): () => void {
  return () => {
    claimJob(site);
    callback();
  };
}

const boundFrom = new WeakMap<object, object>();

/** Where a function was written. */
export const fileOf = (callback: object): string => `${Reflect.get(boundFrom.get(callback) ?? callback, 'fileName')}`;

/** React's listeners are bound functions, which have no file of their own. */
function probeBinding(): void {
  const plainBind = Function.prototype.bind;
  Function.prototype.bind = function bind(this: object, ...args: unknown[]) {
    const bound = apply(plainBind, this, args);
    boundFrom.set(bound, boundFrom.get(this) ?? this);
    return bound;
  };
}

export function probeReactions(): void {
  if (inBrowser) probeBinding();
  const { prototype } = Promise;
  const plainThen = prototype.then;
  // biome-ignore lint/suspicious/noThenProperty: it replaces the promise's own.
  prototype.then = function then(this: unknown, fulfilled: unknown, rejected: unknown): Promise<never> {
    const site = reactionSite();
    return apply(plainThen, this, [
      claiming(site, fulfilled, passOn),
      claiming(site, rejected, throwOn),
    ]) as Promise<never>;
  };
}

class ProbedFrame extends AsyncFrame {
  #awaiting: Site | undefined;

  override suspend(operand: unknown): unknown {
    this.#awaiting = awaitSite();
    return super.suspend(operand);
  }

  override resume(value?: unknown): unknown {
    if (this.#awaiting !== undefined) claimJob(this.#awaiting);
    this.#awaiting = undefined;
    return super.resume(value);
  }
}

export function probedFrame(): AsyncFrame {
  return new ProbedFrame();
}
