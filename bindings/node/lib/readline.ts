import { defineLazy } from '../../common/properties.ts';
import { clearLine, clearScreenDown, cursorTo, moveCursor } from '../readline/cursor.ts';
import { type Arguments, CallbackInterface } from '../readline/interface.ts';

// Not an arrow function, since scripts call it with `new`.
function createInterface(...args: Arguments): CallbackInterface {
  return new CallbackInterface(...args);
}

const readline = {
  Interface: CallbackInterface,
  createInterface,
  clearLine,
  clearScreenDown,
  cursorTo,
  moveCursor,
};
defineLazy(readline, { promises: () => require('node:readline/promises') });

export default readline;
