// Decisions that the patches to readable-stream call out for (see tools/embed/stream_patches.ts).

interface WritableState {
  length: number;
  highWaterMark: number;
  needDrain: boolean;
  writeTickQueued?: boolean;
}

/** Whether the writer may go on. If not, it is owed a 'drain'. */
export function hasRoom(state: WritableState): boolean {
  const room = state.length === 0 || state.length < state.highWaterMark;
  state.needDrain ||= !room;
  return room;
}

/** A synchronous write with no callback needs a tick only to emit 'drain', and only if none is queued already. */
export function claimWriteTick(state: WritableState): boolean {
  if (state.writeTickQueued || !state.needDrain || state.length > 0) return false;
  state.writeTickQueued = true;
  return true;
}
