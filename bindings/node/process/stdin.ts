import { isTerminal, write } from 'native:host';
import { inputKind, readInput } from 'native:process_events';
import { Readable } from 'node:stream';
import { refuse } from '../../common/unsupported.ts';

/** Only a stream that wants more keeps the loop alive, so a paused one lets the process end. */
function polledInput(): Readable {
  const receive = (bytes: Uint8Array) => input.push(bytes.length > 0 ? Buffer.from(bytes) : null);
  let wanted = false;
  const input: Readable = new Readable({
    read() {
      wanted = true;
      readInput((bytes) => {
        wanted = false;
        receive(bytes);
      });
    },
    destroy(error, done) {
      readInput(undefined);
      done(error);
    },
  });
  input.on('pause', () => process.nextTick(() => input.readableFlowing || readInput(undefined)));
  input.on('resume', () => wanted && input._read(0));
  return isTerminal(0) ? refuse(Object.assign(input, { isTTY: true }), 'process.stdin.', ['setRawMode']) : input;
}

function emptyInput(): Readable {
  return new Readable({
    read() {
      write(2, 'phaseloop: standard input is empty on the virtual clock\n');
      require('node:fs').stat('/dev/null', () => this.push(null));
    },
  });
}

export function openInput(): Readable {
  if (inputKind() === 'none') return Object.assign(emptyInput(), { fd: 0 });
  if (inputKind() === 'stream') return Object.assign(polledInput(), { fd: 0 });
  return require('node:fs').createReadStream('', { fd: 0, autoClose: false });
}
