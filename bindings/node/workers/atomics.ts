// Atomics.wait and Atomics.notify, once there is another thread to wait for.
import * as threads from 'native:threads';
import { defineHidden } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';

type Cells = Int32Array | BigInt64Array;

/** Throws for an index that is out of range, and for anything but an array of integers. */
function cellAt(cells: Cells, index: number): Cells {
  Atomics.load(cells as Int32Array, index);
  return cells.subarray(index);
}

function wait(cells: Cells, index: number, expected: number | bigint, timeout?: number): string {
  const cell = cellAt(cells, index);
  if (!(cells.buffer instanceof SharedArrayBuffer))
    throw new TypeError(`${{}.toString.call(cells)} is not a shared typed array.`);
  if (cell[0] !== (typeof cell[0] === 'bigint' ? BigInt(expected) : Number(expected) | 0)) return 'not-equal';
  const result = threads.wait(cell, Math.max(Number(timeout), 0));
  if (result !== 'stuck') return result;
  throw unsupported('Atomics.wait', { where: ' for a thread that is waiting or busy itself' });
}

const notify = (cells: Cells, index: number, count = Number.POSITIVE_INFINITY): number =>
  threads.notify(cellAt(cells, index), Number(count));

export function installAtomics(): void {
  defineHidden(Atomics, 'wait', wait);
  defineHidden(Atomics, 'notify', notify);
}
