import type { ComponentChildren } from 'preact';

function inline(text: string): ComponentChildren[] {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    return piece.startsWith('`') ? (
      <code key={index}>{piece.slice(1, -1)}</code>
    ) : (
      <strong key={index}>{piece.slice(2, -2)}</strong>
    );
  });
}

/** The part of Markdown that lessons use: paragraphs, `code` and **bold**. Anything else stays text. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/\n\s*\n/).map((paragraph, index) => paragraph && <p key={index}>{inline(paragraph)}</p>)}</>;
}
