import type { ComponentChildren } from 'preact';
import { visible } from '../model/text.ts';

interface Props {
  name: string;
  title: string;
  tools?: ComponentChildren;
  style?: Record<string, string>;
  children: ComponentChildren;
}

export function Panel({ name, title, tools, style, children }: Props) {
  return (
    <section class={`panel ${name}`} aria-label={title} style={style}>
      <div class="panel-head">
        <h2>{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, checked, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Alert({ text, children }: { text: string | undefined; children?: ComponentChildren }) {
  if (text === undefined) return null;
  return (
    <p class="notice" role="alert">
      {visible(
        text
          .trim()
          .replace(/^phaseloop: (.)/, (_, first) => first.toUpperCase())
          .replaceAll('\n', ' '),
      )}{' '}
      {children}
    </p>
  );
}
