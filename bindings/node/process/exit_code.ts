import { rules } from 'native:host';
import { validateInteger } from '../../common/coded_errors.ts';

/** What `process.exitCode` holds once it has been set to `code`. Throws unless that is an integer, or spells one. */
export function checkedExitCode(code: unknown): unknown {
  if (code === null) return rules.exitCodeIsInteger ? undefined : null;
  const isNumeral = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
  const number = isNumeral ? Number(code) : code;
  validateInteger(number, 'code');
  return rules.exitCodeIsInteger ? (number as number) | 0 : code;
}
