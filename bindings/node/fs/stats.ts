// What stat and readdir tell about a file.
import { countSpared, type RawStatus } from 'native:fs';
import { conform } from 'native:surface';

/** File types as the top four bits of a mode, which is also how the kernel lists them. */
export const fileTypes = { fifo: 1, character: 2, directory: 4, block: 6, file: 8, link: 10, socket: 12 } as const;

export const typeOfStatus = (status: RawStatus): number => status[1] >> 12;

const type = Symbol('type');

abstract class Typed {
  abstract [type](): number;

  isFile(): boolean {
    return this[type]() === fileTypes.file;
  }
  isDirectory(): boolean {
    return this[type]() === fileTypes.directory;
  }
  isSymbolicLink(): boolean {
    return this[type]() === fileTypes.link;
  }
  isBlockDevice(): boolean {
    return this[type]() === fileTypes.block;
  }
  isCharacterDevice(): boolean {
    return this[type]() === fileTypes.character;
  }
  isFIFO(): boolean {
    return this[type]() === fileTypes.fifo;
  }
  isSocket(): boolean {
    return this[type]() === fileTypes.socket;
  }
}

const plainFields = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const timeFields = ['atime', 'mtime', 'ctime', 'birthtime'];

function fillWithBigInts(stats: Stats, status: ArrayLike<number>): void {
  plainFields.forEach((name, index) => {
    stats[name] = BigInt(status[index]);
  });
  timeFields.forEach((name, index) => {
    const at = plainFields.length + 2 * index;
    const time = BigInt(status[at]) * 1_000_000_000n + BigInt(status[at + 1]);
    stats[`${name}Ns`] = time;
    stats[`${name}Ms`] = time / 1_000_000n;
  });
  countSpared(72);
}

export class Stats extends Typed {
  [field: string]: unknown;

  constructor(status: ArrayLike<number> = [], bigint = false) {
    super();
    if (bigint) {
      fillWithBigInts(this, status);
      return;
    }
    // A loop over the names would take longer than the system call.
    this.dev = status[0];
    this.mode = status[1];
    this.nlink = status[2];
    this.uid = status[3];
    this.gid = status[4];
    this.rdev = status[5];
    this.blksize = status[6];
    this.ino = status[7];
    this.size = status[8];
    this.blocks = status[9];
    this.atimeMs = status[10] * 1e3 + status[11] / 1e6;
    this.mtimeMs = status[12] * 1e3 + status[13] / 1e6;
    this.ctimeMs = status[14] * 1e3 + status[15] / 1e6;
    this.birthtimeMs = status[16] * 1e3 + status[17] / 1e6;
    countSpared(75);
  }

  [type](): number {
    return Number(this.mode) >> 12;
  }
}

for (const name of timeFields) {
  const keep = (stats: Stats, value: Date) =>
    Object.defineProperty(stats, name, { value, writable: true, enumerable: true, configurable: true })[name];
  Object.defineProperty(Stats.prototype, name, {
    enumerable: true,
    configurable: true,
    get() {
      return keep(this, new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(value) {
      keep(this, value);
    },
  });
}

export class Dirent extends Typed {
  readonly #type: number;
  name: string | Buffer;
  parentPath: string;

  constructor(name: string | Buffer, fileType: number, parentPath: string) {
    super();
    this.name = name;
    this.parentPath = parentPath;
    this.#type = fileType;
  }

  get path(): string {
    return this.parentPath;
  }

  [type](): number {
    return this.#type;
  }
}

conform(Stats, 'node:fs.Stats');
