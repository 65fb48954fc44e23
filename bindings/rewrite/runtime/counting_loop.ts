// Skips most of a counting loop. See `passes/counting_loops.ts`.
import { chargeIterations } from 'native:host';
import { sumOfProgression } from './progression.ts';

/** A variable's value, and the slope and offset of what each iteration adds to it. */
type Sum = [value: number, slope: number, offset: number];

/**
 * Returns the counter and the sums as they are two or three iterations before the counter reaches the bound, so the
 * loop itself decides how it ends. Values that cannot be skipped exactly come back unchanged.
 */
export function skipLoop(counter: number, bound: number, step: number, sums: Sum[]): number[] {
  const count = Math.floor((bound - counter) / step) - 2;
  const last = counter + count * step;
  const isExact = ([value, slope, offset]: Sum): boolean =>
    Number.isInteger(value) && [counter, last].every((at) => Number.isSafeInteger(Math.abs(slope * at) + offset));
  if (!Number.isSafeInteger(counter) || !Number.isSafeInteger(last) || !sums.every(isExact)) {
    return [counter, ...sums.map(([value]) => value)];
  }
  chargeIterations(count);
  const totals = sums.map(([value, slope, offset]) =>
    sumOfProgression(value, slope * counter + offset, slope * step, count),
  );
  return [last, ...totals];
}
