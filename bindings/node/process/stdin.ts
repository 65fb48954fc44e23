import { isTerminal } from 'native:host';
import { createReadStream } from 'node:fs';

export function openInput(): NodeJS.ReadableStream {
  const input = createReadStream('', { fd: 0, autoClose: false });
  return isTerminal(0) ? Object.assign(input, { isTTY: true }) : input;
}
