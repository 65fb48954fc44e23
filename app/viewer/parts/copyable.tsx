import { useEffect, useRef, useState } from 'preact/hooks';
import { visible } from '../model/text.ts';

const FEEDBACK_MS = 2000;

/** False where the browser keeps the clipboard to itself, as on a page that is not served securely. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

interface Props {
  label: string;
  /** "the link", to tell its button from the others. */
  what: string;
  text: string;
  class: string;
}

/** One line of text, with a button that copies all of it. */
export function Copyable({ label, what, text, class: className }: Props) {
  const code = useRef<HTMLElement>(null);
  const [said, setSaid] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSaid(undefined), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [said]);

  const onClick = async () => {
    if (await copy(text)) return setSaid('Copied');
    if (code.current) getSelection()?.selectAllChildren(code.current);
    setSaid('Selected');
  };
  return (
    <div class="copyable">
      <span>{label}</span>
      <code class={className} ref={code}>
        {text
          .split('\n')
          .map((line) => visible(line, Number.POSITIVE_INFINITY))
          .join('\n')}
      </code>
      <button type="button" class="link" aria-label={`Copy ${what}`} onClick={onClick}>
        <span aria-live="polite">{said ?? 'Copy'}</span>
      </button>
    </div>
  );
}
