import { useState } from 'preact/hooks';

// A browser may deny storage or run out of it. The value then lasts only as long as the page.

function load<T>(key: string, initial: T): T {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') ?? initial;
  } catch {
    return initial;
  }
}

function save(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch (error) {
    console.warn(`${key} will not survive a reload`, error);
  }
}

/** State that survives a reload. */
export function useStored<T>(name: string, initial: T): [T, (value: T) => void] {
  const key = `phaseloop.${name}`;
  const [value, setValue] = useState(() => load(key, initial));
  return [
    value,
    (next) => {
      save(key, next);
      setValue(next);
    },
  ];
}
