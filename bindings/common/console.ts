// The global console. C++ prints `console.log` of primitives by itself and comes here for everything else.
import { isTerminal, write } from 'native:host';
import { consoleMethods, type Output } from './console_methods.ts';
import { formatWithOptions } from './format.ts';

const colorsFor = (fd: number) => ({ colors: isTerminal(fd) });

/** Set by a Node host once a script can see `process.stdout` or `process.stderr`, and so may replace its `write`. */
export const redirects: Record<number, ((text: string) => void) | undefined> = {};

function descriptor(fd: number): Output {
  return { write: (text) => (redirects[fd] ? redirects[fd](text) : write(fd, text)), options: () => colorsFor(fd) };
}

export const formatLog = (...args: unknown[]): string => formatWithOptions(colorsFor(1), ...args);

export const methods = consoleMethods(descriptor(1), descriptor(2));
