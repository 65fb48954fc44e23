// The escape sequences with which programs colour their output.

/** As inline style. */
export type Look = Record<string, string>;

// biome-ignore lint/suspicious/noControlCharactersInRegex: that is how such a sequence begins.
const SEQUENCE = /\x1b\[([\d;]*)m/g;

const EMPHASES: Record<number, Look> = {
  1: { fontWeight: '700' },
  2: { color: 'var(--muted)' },
  3: { fontStyle: 'italic' },
  4: { textDecoration: 'underline' },
  9: { textDecoration: 'line-through' },
};

const ENDINGS: Record<number, string> = {
  22: 'fontWeight',
  23: 'fontStyle',
  24: 'textDecoration',
  29: 'textDecoration',
  39: 'color',
  49: 'background',
};

/** One of the 256 of a terminal. */
function numbered(index: number): string {
  if (index < 16) return `var(--terminal-${index % 8})`;
  if (index >= 232) return 'var(--muted)';
  return mixed([36, 6, 1].map((unit) => (Math.floor((index - 16) / unit) % 6) * 51));
}

/** Any colour has to be readable in both themes. */
const mixed = (channels: number[]) => `color-mix(in srgb, rgb(${channels.join(' ')}) 55%, var(--ink))`;

function changed(before: Look, codes: number[]): Look {
  let look = { ...before };
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const [tens, units] = [Math.floor(code / 10), code % 10];
    if (code === 0) look = {};
    if (code === 22 && look.color === EMPHASES[2].color) delete look.color;
    if (code in ENDINGS) {
      delete look[ENDINGS[code]];
    } else if ([3, 4, 9, 10].includes(tens)) {
      let colour = numbered(units);
      if (units === 8) colour = codes.shift() === 2 ? mixed(codes.splice(0, 3)) : numbered(codes.shift() ?? 0);
      if (tens === 3 || tens === 9) look.color = colour;
      else look.background = `color-mix(in srgb, ${colour} 20%, transparent)`;
    } else {
      Object.assign(look, EMPHASES[code]);
    }
  }
  return look;
}

export interface Span {
  text: string;
  look: Look;
}

/** Cuts a stream's text wherever its look changes. A look lasts from one call to the next. */
export class Colouring {
  #look: Look = {};

  spansOf(text: string): Span[] {
    return text.split(SEQUENCE).flatMap((piece, index) => {
      if (index % 2 === 0) return piece ? { text: piece, look: this.#look } : [];
      this.#look = changed(this.#look, piece.split(';').map(Number));
      return [];
    });
  }
}

export const withoutColours = (text: string) => text.replace(SEQUENCE, '');
