// Errors for failed system calls. `errno` is libuv's negative code.
import { systemErrors } from 'native:os';

const known = new Map(systemErrors().map(([errno, name, text]) => [errno, { name, text }]));

export const errorName = (errno: number): string => known.get(errno)?.name ?? 'UNKNOWN';
const errorText = (errno: number): string => known.get(errno)?.text ?? 'unknown error';

export type SystemError = Error & { errno: number; code: string; syscall: string };

export function errorWith(message: string, errno: number, syscall: string, details?: object): SystemError {
  return Object.assign(new Error(message), { errno, code: errorName(errno), syscall }, details);
}

/** `ENOENT: no such file or directory, open 'a'`. */
export function fileError(errno: number, syscall: string, path?: string, dest?: string): SystemError {
  const paths = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const details = { ...(path !== undefined && { path }), ...(dest !== undefined && { dest }) };
  return errorWith(`${errorName(errno)}: ${errorText(errno)}, ${syscall}${paths}`, errno, syscall, details);
}

/** `connect ECONNREFUSED 127.0.0.1:80`, or without an address `read ECONNRESET`. */
export function socketError(errno: number, syscall: string, address?: string, port?: number): SystemError {
  const text = errorName(errno) + (syscall === 'listen' ? `: ${errorText(errno)}` : '');
  const place = address ? ` ${address}${port ? `:${port}` : ''}` : '';
  return errorWith(`${syscall} ${text}${place}`, errno, syscall, {
    ...(address && { address }),
    ...(port && { port }),
  });
}
