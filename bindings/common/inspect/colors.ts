// ANSI colours by name, as the pair of codes that switches each on and off.
export const colors: Record<string, [on: number, off: number]> = Object.assign(Object.create(null), {
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  doubleunderline: [21, 24],
  framed: [51, 54],
  overlined: [53, 55],
});

for (const [index, name] of ['black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'].entries()) {
  const bright = name === 'black' ? 'gray' : `${name}Bright`;
  const background = (color: string) => `bg${color[0].toUpperCase()}${color.slice(1)}`;
  colors[name] = [30 + index, 39];
  colors[bright] = [90 + index, 39];
  colors[background(name)] = [40 + index, 49];
  colors[background(bright)] = [100 + index, 49];
}

const aliases = { grey: 'gray', blackBright: 'gray', bgGrey: 'bgGray', bgBlackBright: 'bgGray', faint: 'dim' };
for (const [alias, name] of Object.entries(aliases)) {
  Object.defineProperty(colors, alias, { value: colors[name], writable: true, configurable: true });
}

export const styles: Record<string, string> = {
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};

export function colorize(text: string, style: string): string {
  const codes = colors[styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}
