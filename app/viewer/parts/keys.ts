import { useLayoutEffect } from 'preact/hooks';

function belongsToTarget({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('select')) return true;
  return key === ' ' && target.matches('button, [type=checkbox]');
}

/** Page-wide shortcuts, by `KeyboardEvent.key` with an optional `Shift+`. Typing and browser shortcuts come first. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const act = (event: KeyboardEvent) => {
      if (event.altKey || event.ctrlKey || event.metaKey || belongsToTarget(event)) return;
      const action = (event.shiftKey && actions[`Shift+${event.key}`]) || actions[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}
