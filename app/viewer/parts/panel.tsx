import type { ComponentChildren } from 'preact';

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
