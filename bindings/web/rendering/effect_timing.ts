// Reads the `transition` and `animation` properties.
import type { Style } from './styles.ts';

export interface Timing {
  /** That of the property, or of the keyframes. */
  name: string;
  duration: number;
  delay: number;
  iterations: number;
}

const keyword =
  /^(ease.*|linear|step.*|cubic-bezier|infinite|normal|reverse|alternate.*|forwards|backwards|both|running|paused|allow-discrete)$/;

const listIn = (value?: string) =>
  value
    ?.replace(/\([^)]*\)/g, '')
    .split(',')
    .map((item) => item.trim().split(/\s+/));

function timesIn(words: string[] = []): number[] {
  return words.flatMap((word) => {
    const [, amount, unit] = /^(-?[\d.]+)(m?s)$/.exec(word) ?? [];
    return unit ? Number(amount) * (unit === 's' ? 1000 : 1) : [];
  });
}

export function timingsOf(style: Style, kind: 'transition' | 'animation'): Timing[] {
  const shorthand = listIn(style.get(kind)) ?? [[]];
  const names = listIn(style.get(kind === 'transition' ? 'transition-property' : 'animation-name')) ?? shorthand;
  return names.map((words, index) => {
    const longhand = (part: string) => {
      const list = listIn(style.get(`${kind}-${part}`));
      return list?.[index % list.length];
    };
    const short = shorthand[index % shorthand.length];
    const count = (longhand('iteration-count') ?? short).find((word) => /^([\d.]+|infinite)$/.test(word)) ?? '1';
    return {
      name:
        words.find((word) => /^-*[a-z_]/i.test(word) && !keyword.test(word)) ??
        (kind === 'transition' ? 'all' : 'none'),
      duration: timesIn(longhand('duration'))[0] ?? timesIn(short)[0] ?? 0,
      delay: timesIn(longhand('delay'))[0] ?? timesIn(short)[1] ?? 0,
      iterations: count === 'infinite' ? Number.POSITIVE_INFINITY : Number(count),
    };
  });
}
