import { isTerminal } from 'native:host';
import { inputKind, readInput } from 'native:process_events';
import { conform } from 'native:surface';
import { Readable } from 'node:stream';
import { noteReadOfInput } from './empty_input.ts';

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
  return isTerminal(0) ? conform(Object.assign(input, { isTTY: true }), 'node:tty.ReadStream.prototype') : input;
}

function emptyInput(): Readable {
  const input = new Readable({
    read() {
      noteReadOfInput();
      require('node:fs').stat('/dev/null', () => this.push(null));
    },
  });
  // Reading begins on a tick, when the script's line is no longer known.
  return input.on('newListener', (name) => ['data', 'readable', 'end'].includes(name) && noteReadOfInput());
}

export function openInput(): Readable {
  if (inputKind() === 'none') return Object.assign(emptyInput(), { fd: 0 });
  if (inputKind() === 'stream') return Object.assign(polledInput(), { fd: 0 });
  return require('node:fs').createReadStream('', { fd: 0, autoClose: false });
}
