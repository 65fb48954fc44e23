import { useRef, useState } from 'preact/hooks';
import type { Editing } from './source.tsx';

/**
 * For the box above an editor, whose content comes and goes with each key. It does not shrink until `release` is
 * called or another script is opened, so the line that is being typed stays where it is.
 */
export function useSteadyHeight(given: Editing | undefined) {
  const ref = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState<{ text: string; height: number }>();
  const editing: Editing | undefined = given && {
    ...given,
    onEdit(text) {
      setHeld({ text, height: ref.current?.getBoundingClientRect().height ?? 0 });
      given.onEdit(text);
    },
  };
  const style = { minHeight: held && held.text === given?.text ? `${held.height}px` : undefined };
  return { box: { ref, style }, editing, release: () => setHeld(undefined) };
}
