// The less common functions of `util`.
import { systemErrors } from 'native:os';
import {
  invalidArgValue,
  outOfRange,
  validateAbortSignal,
  validateNumber,
  validateString,
} from '../../common/coded_errors.ts';
import { colors } from '../../common/inspect/colors.ts';
import { onAbort } from '../event_helpers.ts';

export function styleText(
  format: string | string[],
  text: string,
  { validateStream = true, stream = process.stdout }: { validateStream?: boolean; stream?: { isTTY?: boolean } } = {},
): string {
  validateString(text, 'text');
  const codes = [format]
    .flat()
    .filter((name) => name !== 'none')
    .map((name) => {
      if (!colors[name]) throw invalidArgValue('format', name, `must be one of: '${Object.keys(colors).join("', '")}'`);
      return colors[name];
    });
  if (validateStream && !stream.isTTY && !process.env.FORCE_COLOR) return text;
  return codes.reduceRight((inner, [on, off]) => `\x1b[${on}m${inner}\x1b[${off}m`, text);
}

export async function aborted(signal: AbortSignal): Promise<void> {
  validateAbortSignal(signal ?? null, 'signal');
  return signal.aborted ? Promise.resolve() : new Promise((resolve) => onAbort(signal, resolve));
}

export const getSystemErrorMap = (): Map<number, [name: string, message: string]> =>
  new Map(systemErrors().map(([code, name, message]) => [code, [name, message]]));

function describeSystemError(code: number, part: 0 | 1): string {
  validateNumber(code, 'err');
  if (code >= 0 || !Number.isSafeInteger(code)) throw outOfRange('err', 'a negative integer', code);
  return getSystemErrorMap().get(code)?.[part] ?? `Unknown system error ${code}`;
}

export const getSystemErrorName = (code: number): string => describeSystemError(code, 0);
export const getSystemErrorMessage = (code: number): string => describeSystemError(code, 1);

export function getCallSites(frameCount: unknown): object[] {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Error.prepareStackTrace = (_error, sites) => sites;
  Error.stackTraceLimit = typeof frameCount === 'number' ? frameCount : 10;
  try {
    return (new Error().stack as unknown as NodeJS.CallSite[]).map((site) => ({
      functionName: site.getFunctionName() ?? '',
      scriptName: site.getFileName(),
      lineNumber: site.getLineNumber(),
      columnNumber: site.getColumnNumber(),
    }));
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}
