// What the browser keeps between visits. Later releases must still read it, so a key never changes its meaning.

import { useLayoutEffect, useState } from 'preact/hooks';

// A browser may deny storage or run out of it. A value then lasts only as long as the page.
const unsaved = new Map<string, unknown>();

const keyOf = (name: string) => `phaseloop.${name}`;

export function loadStored<T>(name: string, initial: T): T {
  if (unsaved.has(name)) return unsaved.get(name) as T;
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? 'null') ?? initial;
  } catch {
    return initial;
  }
}

export function saveStored(name: string, value: unknown): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
    unsaved.delete(name);
  } catch (error) {
    unsaved.set(name, value);
    console.warn(`${keyOf(name)} will not survive a reload`, error);
  }
}

/** State that all tabs share. A change starts from what is stored now, so that it undoes none of another tab's. */
export function useStored<T>(name: string, initial: T): [T, (change: (stored: T) => T) => void] {
  const [value, setValue] = useState(() => loadStored(name, initial));

  useLayoutEffect(() => {
    const follow = ({ key }: StorageEvent) => key === keyOf(name) && setValue(loadStored(name, initial));
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [name]);

  const update = (change: (stored: T) => T) => {
    const next = change(loadStored(name, initial));
    saveStored(name, next);
    setValue(next);
  };
  return [value, update];
}
