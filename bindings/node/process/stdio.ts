// `process.stdout` and `process.stderr`. Most scripts only write text to them, so each starts as a small object and
// becomes a real Writable when anything else is asked of it.

import { routeLog } from 'native:console';
import { isTerminal, write } from 'native:host';
import { conform } from 'native:surface';
import type { Writable } from 'node:stream';
import { redirects } from '../../common/console_redirects.ts';

const terminalOnly = ['isTTY', 'columns', 'rows', 'hasColors', 'getColorDepth', 'then'];

function becomeWritable(output: object, fd: number): void {
  const { Writable } = require('node:stream') as typeof import('node:stream');
  const { prototype } = isTerminal(fd) ? require('node:tty').WriteStream : Writable;
  Object.setPrototypeOf(output, prototype);
  Writable.call(output as Writable, {
    write(chunk, _encoding, done) {
      write(fd, chunk);
      done();
    },
    // The standard streams cannot be closed: they report it, and carry on.
    destroy(error, done) {
      done(error);
      (output as { _undestroy(): void })._undestroy();
    },
  });
  conform(output, 'node:net.Socket.prototype');
}

export function openOutput(fd: number): object {
  let upgraded = false;
  function upgrade(): object {
    if (!upgraded) {
      upgraded = true;
      becomeWritable(output, fd);
    }
    return Object.getPrototypeOf(output);
  }

  const lazyPrototype = new Proxy(
    {},
    {
      get: (_target, key) =>
        terminalOnly.includes(key as string) && !isTerminal(fd)
          ? undefined
          : (Reflect.get(upgrade(), key, output) ?? output[key]),
      has: (_target, key) => key in upgrade(),
      getPrototypeOf: upgrade,
    },
  );
  const output = Object.assign(Object.create(null), {
    fd,
    _isStdio: true,
    ...(isTerminal(fd) && { isTTY: true }),
    write(...args: unknown[]): boolean {
      if (upgraded || args.length !== 1 || typeof args[0] !== 'string')
        return (upgrade() as Writable).write.apply(output, args as never);
      write(fd, args[0]);
      return true;
    },
  });
  redirects[fd] = (text) => output.write(text);
  if (fd === 1) routeLog((...args) => require('../../common/console.ts').methods.log(...args));
  return Object.setPrototypeOf(output, lazyPrototype);
}
