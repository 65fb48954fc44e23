import { defineLazy } from '../../common/properties.ts';
import { clearLine, clearScreenDown, cursorTo, moveCursor } from '../readline/cursor.ts';
import { type Arguments, CallbackInterface } from '../readline/interface.ts';

const readline = {
  Interface: CallbackInterface,
  createInterface: (...args: Arguments) => new CallbackInterface(...args),
  clearLine,
  clearScreenDown,
  cursorTo,
  moveCursor,
};
defineLazy(readline, { promises: () => require('node:readline/promises') });

export default readline;
