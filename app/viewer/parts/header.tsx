import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { RINGS, tint } from '../model/stations.ts';
import { useStored } from '../model/stored.ts';
import { IconButton } from './icon.tsx';

const KEYS = [
  ['→  ←', 'Step forward, step back'],
  ['Page Down  Page Up', 'The same, from a presenter’s remote'],
  ['Shift →  Shift ←', 'Next callback, previous callback'],
  ['Space', 'Play or pause'],
  ['Home  End', 'Start, end'],
  ['E', 'Next error'],
  ['/', 'Search the output'],
  ['↑  ↓', 'Move between the lines of the console'],
  ['Esc', 'Leave the editor or the search'],
  ['1  …  9', 'Pick an order, or a host'],
];

function Logo() {
  return (
    <svg class="logo" viewBox="-12 -12 24 24" aria-hidden="true">
      {RINGS.node.map(({ station }, index) => (
        <circle key={station} r="9" pathLength={6} transform={`rotate(${index * 60 - 115})`} style={tint(station)} />
      ))}
    </svg>
  );
}

function ThemeButton() {
  const [theme, setTheme] = useStored<'light' | 'dark' | ''>('theme', '');
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  const isDark = () => (theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches);
  return (
    <IconButton icon="theme" label="Light or dark" onClick={() => setTheme(() => (isDark() ? 'light' : 'dark'))} />
  );
}

interface Props {
  title: string;
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

export function Header({ title, tools, children }: Props) {
  useLayoutEffect(() => {
    document.title = `${title} · phaseloop`;
  }, [title]);
  return (
    <header class="header">
      <h1>
        <Logo />
        phaseloop
      </h1>
      <div class="header-content">{children}</div>
      <div class="header-tools">
        {tools}
        <IconButton icon="keys" label="Keyboard shortcuts" class="keys-button" popovertarget="keys" />
        <ThemeButton />
      </div>
      <dl id="keys" class="popover keys" popover="auto">
        {KEYS.map(([keys, meaning]) => (
          <div key={keys}>
            <dt>{keys.split('  ').map((key) => (key === '…' ? key : <kbd key={key}>{key}</kbd>))}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </header>
  );
}
