// The engine's built-ins that an older host lacks. Scripts find them undefined. Our own modules still use them.
import { isCalledByScript } from 'native:compiler';
import { absentBuiltins } from 'native:releases';

type Owner = Record<string, unknown>;

function hide(owner: Owner, key: string): void {
  const value = owner[key];
  Object.defineProperty(owner, key, {
    get: () => (isCalledByScript() ? undefined : value),
    // A polyfill.
    set(replacement) {
      Object.defineProperty(this, key, { value: replacement, writable: true, configurable: true });
    },
  });
}

export function imitateOlderHost(): void {
  const global = globalThis as Owner;
  for (const path of absentBuiltins()) {
    const keys = path.split('.');
    const key = keys.pop() as string;
    const owner = keys.reduce((outer, name) => outer[name] as Owner, global);
    hide(owner, key);
  }
}
