// What stat and readdir tell about a file.

import type { RawStatus } from 'native:fs';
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

export class Stats extends Typed {
  [field: string]: unknown;

  constructor(status: RawStatus = [], bigint = false) {
    super();
    plainFields.forEach((name, index) => {
      this[name] = bigint ? BigInt(status[index]) : status[index];
    });
    timeFields.forEach((name, index) => {
      const [seconds, nanoseconds] = status.slice(plainFields.length + 2 * index);
      if (bigint) this[`${name}Ns`] = BigInt(seconds) * 1_000_000_000n + BigInt(nanoseconds);
      this[`${name}Ms`] = bigint ? (this[`${name}Ns`] as bigint) / 1_000_000n : seconds * 1e3 + nanoseconds / 1e6;
    });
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
