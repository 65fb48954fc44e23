import { terminalSize } from 'native:process';
import { Writable } from 'node:stream';
import { unsupported } from '../../common/unsupported.ts';
import { clearLine, clearScreenDown, cursorTo, moveCursor } from '../readline/cursor.ts';

/** What `process.stdout` is when it is a terminal. */
export class WriteStream extends Writable {
  declare fd: number;

  constructor() {
    super();
    throw unsupported('new tty.WriteStream()');
  }

  get columns(): number {
    return terminalSize(this.fd)[0];
  }
  get rows(): number {
    return terminalSize(this.fd)[1];
  }

  getWindowSize(): [columns: number, rows: number] {
    return terminalSize(this.fd);
  }

  getColorDepth(environment = process.env): number {
    if (environment.NO_COLOR || environment.TERM === 'dumb') return 1;
    if (environment.COLORTERM === 'truecolor') return 24;
    return environment.TERM?.includes('256') ? 8 : 4;
  }

  hasColors(count = 16, environment = process.env): boolean {
    return count <= 2 ** this.getColorDepth(environment);
  }
}

for (const [name, send] of Object.entries({ clearLine, clearScreenDown, cursorTo, moveCursor })) {
  Object.assign(WriteStream.prototype, {
    [name](...args: unknown[]): boolean {
      return Reflect.apply(send, undefined, [this, ...args]);
    },
  });
}
