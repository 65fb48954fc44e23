import { rules } from 'native:host';

const warned = new Set<string>();

/** Warns of a delay that is too long, negative or not a number. */
export function warnOfDelay(delay: number): void {
  const warn = (fault: string, type: string) =>
    process.emitWarning(`${delay} ${fault}.\nTimeout duration was set to 1.`, type);
  if (delay > 0) {
    warn('does not fit into a 32-bit signed integer', 'TimeoutOverflowWarning');
    return;
  }
  const type = delay < 0 ? 'TimeoutNegativeWarning' : 'TimeoutNaNWarning';
  if (!rules.warnsOfOddDelays || warned.has(type)) return;
  warned.add(type);
  warn(delay < 0 ? 'is a negative number' : 'is not a number', type);
}
