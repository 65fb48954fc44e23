import { createContext } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';

/** Whether the shortcuts apply now. Where a stepper is part of a longer page, they do only while it is in view. */
export const KeysApply = createContext<() => boolean>(() => true);

const STEPPING_KEYS = ['ArrowLeft', 'ArrowRight', 'PageUp', 'PageDown'];

let clicked: EventTarget | null = null;
addEventListener('pointerdown', ({ target }) => {
  clicked = target instanceof Element ? target.closest('button') : null;
});
addEventListener('focusin', ({ target }) => {
  if (target !== clicked) clicked = null;
});

function belongsToTarget({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('input:not([type=checkbox], [type=range]), [popover] *')) return true;
  // A closed menu keeps its up and down arrows.
  if (target.matches('select')) return !STEPPING_KEYS.includes(key);
  // Space presses a button that was reached by keyboard, but not once more one that was just clicked.
  return key === ' ' && target.matches('button, [type=checkbox]') && target !== clicked;
}

/** Page-wide shortcuts, by `KeyboardEvent.key` with an optional `Shift+`. Typing and browser shortcuts come first. */
export function useKeys(actions: Record<string, () => void>): void {
  const applies = useContext(KeysApply);
  useLayoutEffect(() => {
    const act = (event: KeyboardEvent) => {
      const { altKey, ctrlKey, metaKey, shiftKey, key, target, defaultPrevented } = event;
      if (altKey || ctrlKey || metaKey || defaultPrevented || belongsToTarget(event)) return;
      const action = (shiftKey && actions[`Shift+${key}`]) || actions[key];
      if (!action || !applies()) return;
      event.preventDefault();
      // Firefox would still change the menu, or press the button.
      if (target instanceof HTMLElement && (target.matches('select') || key === ' ')) target.blur();
      action();
    };
    addEventListener('keydown', act);
    return () => removeEventListener('keydown', act);
  });
}
