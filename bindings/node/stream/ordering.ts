// Decisions that the patches to readable-stream call out for (see bindings/embed/stream_patches.ts).
import type { Readable } from 'node:stream';

interface WritableState {
  length: number;
  highWaterMark: number;
  needDrain: boolean;
  objectMode: boolean;
  writeTickQueued?: boolean;
}

/** Whether the writer may go on. If not, it is owed a 'drain'. */
export function hasRoom(state: WritableState): boolean {
  const room = state.length === 0 || state.length < state.highWaterMark;
  state.needDrain ||= !room;
  return room;
}

/** A synchronous write with no callback takes a tick only for a 'drain' or in object mode, and shares one if it can. */
export function claimWriteTick(state: WritableState): boolean {
  if (state.writeTickQueued || !(state.objectMode || (state.needDrain && state.length === 0))) return false;
  state.writeTickQueued = true;
  return true;
}

type Flag = 'flowing' | 'constructed' | 'objectMode' | 'ended' | 'destroyed' | 'reading' | 'sync' | 'dataEmitted';

interface ReadableState extends Record<Flag, boolean> {
  buffer: { length: number; shift(): Buffer; push(chunk: Buffer): void };
  length: number;
  highWaterMark: number;
  decoder: unknown;
  errored: unknown;
  /** While `relay` waits for the next chunk, and whether it then came at once. */
  relay?: 'waiting' | 'arrived';
}

function canRelay(state: ReadableState): boolean {
  const busy = state.reading || state.sync || state.ended || state.destroyed || state.errored || !state.constructed;
  return state.flowing && !busy && !state.objectMode && !state.decoder && state.highWaterMark > 0;
}

/** A flowing byte stream with one chunk in hand fetches the next and emits the one it held, with no tick between. */
export function relay(stream: Readable, state: ReadableState): void {
  if (state.buffer.length !== 1 || stream.listenerCount('data') === 0) return;
  for (let more = true; more && canRelay(state); ) {
    const held = state.buffer.shift();
    Object.assign(state, { length: 0, reading: true, sync: true, dataEmitted: true, relay: 'waiting' });
    try {
      stream._read(state.highWaterMark);
    } catch (error) {
      stream.destroy(error as Error);
      return;
    }
    more = state.relay === 'arrived';
    Object.assign(state, { sync: false, relay: undefined });
    stream.emit('data', held);
    more &&= state.buffer.length === 1;
  }
}

/** Takes a chunk that is pushed while `relay` waits for one. Returns false if it must go the usual way. */
export function takeRelayed(state: ReadableState, chunk: unknown): boolean {
  const taken = state.relay === 'waiting' && chunk instanceof Buffer && chunk.length > 0;
  state.relay = taken ? 'arrived' : undefined;
  if (!taken) return false;
  state.buffer.push(chunk);
  Object.assign(state, { length: chunk.length, reading: false });
  return true;
}
