export interface Key {
  key: string;
  code: string;
  keyCode: number;
  /** What it types, if anything. */
  text?: string;
  /** The character that stands for it in WebDriver. */
  webDriver: string;
}

const NAMED_KEYS: Record<string, [keyCode: number, webDriver: string, code?: string]> = {
  Backspace: [8, '\uE003'],
  Tab: [9, '\uE004'],
  Enter: [13, '\uE006'],
  Shift: [16, '\uE008', 'ShiftLeft'],
  Control: [17, '\uE009', 'ControlLeft'],
  Alt: [18, '\uE00A', 'AltLeft'],
  Escape: [27, '\uE00C'],
  PageUp: [33, '\uE00E'],
  PageDown: [34, '\uE00F'],
  End: [35, '\uE010'],
  Home: [36, '\uE011'],
  ArrowLeft: [37, '\uE012'],
  ArrowUp: [38, '\uE013'],
  ArrowRight: [39, '\uE014'],
  ArrowDown: [40, '\uE015'],
  Delete: [46, '\uE017'],
};

export function keyNamed(name: string): Key {
  if (Object.hasOwn(NAMED_KEYS, name)) {
    const [keyCode, webDriver, code = name] = NAMED_KEYS[name];
    return { key: name, code, keyCode, webDriver, text: name === 'Enter' ? '\r' : undefined };
  }
  const key = name === 'Space' ? ' ' : name;
  if ([...key].length !== 1) {
    throw new Error(`verify cannot press ${name}; it has characters, Space, ${Object.keys(NAMED_KEYS).join(', ')}`);
  }
  const code = /^[a-z]$/i.test(name) ? `Key${name.toUpperCase()}` : name.replace(/^\d$/, 'Digit$&');
  return { key, code, keyCode: /[a-z\d ]/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0, text: key, webDriver: key };
}
