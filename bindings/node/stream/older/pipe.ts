interface State {
  awaitDrain: number;
  blockedBy?: Set<object>;
}

/** Notes that a destination is full, and says whether that is news. One 'drain' makes up for any number of writes. */
export function block(state: State, destination: object): boolean {
  if (state.awaitDrain === 0 || !state.blockedBy) state.blockedBy = new Set();
  return state.blockedBy.size < state.blockedBy.add(destination).size;
}
