// The global console. C++ prints `console.log` of primitives by itself and comes here for everything else.

import { routeLog } from 'native:console';
import { isTerminal, write } from 'native:host';
import { conform, detailOf } from 'native:surface';
import { consoleMethods, type Output } from './console_methods.ts';
import { redirects } from './console_redirects.ts';
import { formatWithOptions } from './format.ts';
import { inBrowser } from './host_kind.ts';
import { defineHidden, defineLazy } from './properties.ts';

const colorsFor = (fd: number) => ({ colors: isTerminal(fd) });

function descriptor(fd: number): Output {
  return { write: (text) => (redirects[fd] ? redirects[fd](text) : write(fd, text)), options: () => colorsFor(fd) };
}

export const formatLog = (...args: unknown[]): string => formatWithOptions(colorsFor(1), ...args);

export const methods = consoleMethods(descriptor(1), descriptor(2));

/** Adds all but `log`, which from now on must heed groups. */
export function extendConsole(console: object): void {
  const { log, ...others } = methods;
  const owner = inBrowser ? 'console' : 'node:console';
  routeLog(log);
  Object.assign(console, others);
  defineHidden(console, Symbol.toStringTag, 'console');
  // A task only joins up stack traces in a debugger.
  if (detailOf(owner, 'createTask') !== undefined) {
    Object.assign(console, { createTask: () => ({ run: (work: () => unknown) => work() }) });
  }
  if (!inBrowser) {
    defineLazy(console, { Console: () => require('./console_class.ts').Console });
    defineLazy(console, { _stdout: () => process.stdout, _stderr: () => process.stderr }, false);
  }
  conform(console, owner);
}
