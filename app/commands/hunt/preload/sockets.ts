// Sockets and pipes. Data is held back by not reading, so it waits in the kernel, and nothing is copied or reordered.

import net from 'node:net';
import { hold } from './delays.ts';
import { type Internal, wrap } from './originals.ts';
import { currentSite, type Delay, enter, finish, onCallback, type Site, Work } from './work.ts';

const waits = new WeakMap<object, Wait>();

function stopReading(handle: Internal, delay: Delay, isReading: boolean) {
  if (Object.hasOwn(handle, 'readStart')) return;
  let wanted = isReading;
  const { close } = handle;
  const restore = () => {
    for (const name of Object.keys(standIns)) delete handle[name];
  };
  const cancel = hold(delay, () => {
    restore();
    if (wanted) handle.readStart();
  });
  const want = (reading: boolean) => () => {
    wanted = reading;
    return 0;
  };
  const standIns = {
    readStart: want(true),
    readStop: want(false),
    close: (...args: unknown[]) => {
      cancel();
      restore();
      return close.apply(handle, args);
    },
  };
  if (isReading) handle.readStop();
  Object.assign(handle, standIns);
}

/** A socket waits for data from when it opens, from each write after a read, and from each read. */
class Wait {
  readonly #handle: Internal;
  #work: Work;
  #hasWritten = false;
  #bytesRead = 0;

  constructor(handle: Internal, what: string, site: Site, isReading: boolean) {
    this.#handle = handle;
    this.#work = this.#begin(what, site, isReading);
    waits.set(handle, this);
    onCallback.set(handle, () => this.#read());
  }

  #begin(what: string, site: Site, isReading: boolean): Work {
    const work = new Work('data', what, site);
    const delay = work.planned('h');
    if (delay) stopReading(this.#handle, delay, isReading);
    return work;
  }

  #read() {
    const work = this.#work;
    if (this.#isClosed) return enter(work.site, work);
    finish(work);
    this.#hasWritten = false;
    this.#bytesRead = this.#handle.bytesRead;
    this.#work = this.#begin('further data', work.site, true);
  }

  get #isClosed(): boolean {
    if (process.platform !== 'win32') return !(this.#handle.fd >= 0);
    // No socket has a descriptor there.
    const owner = Object.getOwnPropertySymbols(this.#handle).find(({ description }) => description === 'owner_symbol');
    return owner !== undefined && this.#handle[owner]?.destroyed === true;
  }

  /** An HTTP server's parser reads for its socket, and calls back several times for one read. */
  parsed() {
    if (this.#handle.bytesRead !== this.#bytesRead) this.#read();
  }

  wrote() {
    if (this.#hasWritten) return;
    this.#hasWritten = true;
    const site = currentSite() ?? this.#work.site;
    this.#work = this.#begin('reply', site, this.#handle.reading === true);
  }
}

export const watchSocket = (handle: object, what: string, site: Site) => new Wait(handle, what, site, false);

export function watchHttpParser(resource: Internal) {
  onCallback.set(resource, () => waits.get(resource.socket?._handle)?.parsed());
}

export function watchWrites() {
  wrap(net.Socket.prototype, '_writeGeneric', (call, _args, socket) => {
    if (!socket.connecting && !socket._isStdio) waits.get(socket._handle)?.wrote();
    return call();
  });
}
