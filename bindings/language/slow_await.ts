/**
 * Makes `await` of a native promise take three jobs, as in Node 10 and 11. The engine takes its short cut only for a
 * promise whose `constructor` is the intrinsic, so scripts get a stand-in for that.
 */
export function slowAwaitDown(): void {
  const standIn = new Proxy(Promise, {});
  Promise.prototype.constructor = standIn;
  globalThis.Promise = standIn;
}
