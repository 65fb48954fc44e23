// The system calls on files, as Emscripten's C library makes them. A script's own writes never come here, since they
// stay in its overlay. The engine writes only reports and the files that `hunt` and `verify` need.

import type * as fs from 'node:fs';
import type { Memory } from './memory.ts';
import { asBytes } from './services.ts';

export type Status = Pick<
  fs.Stats,
  'dev' | 'ino' | 'mode' | 'nlink' | 'uid' | 'gid' | 'size' | 'blocks' | 'atimeMs' | 'mtimeMs' | 'ctimeMs'
>;

export interface OpenFile {
  /** At the file's own position, unless given one. */
  read(into: Uint8Array, position: number | null): number;
  write(bytes: Uint8Array): number;
  status(): Status;
  close(): void;
  flush?(): void;
  setMode?(mode: number): void;
  /** Of a terminal. */
  size?: { columns: number; rows: number };
}

/** Paths are as on Linux, and may be relative. A failure is an error with a `code`, such as ENOENT. */
export interface Disk {
  workingDirectory(): string;
  status(path: string, followsLink: boolean): Status;
  realPath(path: string): string;
  readLink(path: string): string;
  list(path: string): { name: string; mode: number }[];
  /** `flags` are Linux's. */
  open(path: string, flags: number, mode: number): OpenFile;
  access(path: string, mode: number): void;
  makeDirectory(path: string, mode: number): void;
  remove(path: string, isDirectory: boolean): void;
  rename(from: string, to: string): void;
}

/** Standard input, output and error. */
export type Streams = [OpenFile, OpenFile, OpenFile];

export const fileKinds = { mask: 0o170000, pipe: 0o010000, folder: 0o040000, file: 0o100000, link: 0o120000 };

export const failure = (code: string): Error => Object.assign(new Error(code), { code });

// biome-ignore format: a table
const errorNumbers: Record<string, number> = {
  EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31,
  ELOOP: 32, EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOTDIR: 54, ENOTEMPTY: 55, ENOTTY: 59, ENXIO: 60,
  EPERM: 63, EPIPE: 64, ERANGE: 68, EROFS: 69, ESPIPE: 70, EXDEV: 75,
};

const AT_WORKING_DIRECTORY = -100;
const AT_SYMLINK_NOFOLLOW = 0x100;
const AT_REMOVEDIR = 0x200;
const O_DIRECTORY = 0o200000;
const TIOCGWINSZ = 0x5413;
const DIRENT_SIZE = 280;
const TERMINAL_TYPE = 2;

/** Gives `sign` times the error's number in place of a failure. */
function withErrors<Calls extends Record<string, (...args: never[]) => unknown>>(sign: number, calls: Calls) {
  const guard =
    (call: Calls[string]) =>
    (...args: never[]) => {
      try {
        return call(...args) ?? 0;
      } catch (error) {
        const { code } = error as { code?: unknown };
        if (typeof code !== 'string') throw error;
        return sign * (errorNumbers[code] ?? errorNumbers.EIO);
      }
    };
  return Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, guard(call as Calls[string])]));
}

/** libuv uses pipes as locks and to wake its loop. With one thread, a lock is always free and nothing needs waking. */
const idlePipe: OpenFile = {
  read: (into) => into.length,
  write: (bytes) => bytes.length,
  status: () => {
    throw failure('ESPIPE');
  },
  close() {},
};

interface Descriptor {
  file?: OpenFile;
  /** Of a folder, with what has not been read of it yet. */
  path?: string;
  unread?: ReturnType<Disk['list']>;
}

export function fileCalls(memory: Memory, disk: Disk, streams: Streams) {
  const descriptors: (Descriptor | undefined)[] = streams.map((file) => ({ file }));

  function add(descriptor: Descriptor): number {
    const free = descriptors.indexOf(undefined);
    if (free < 0) return descriptors.push(descriptor) - 1;
    descriptors[free] = descriptor;
    return free;
  }

  function at(number: number): Descriptor {
    const descriptor = descriptors[number];
    if (!descriptor) throw failure('EBADF');
    return descriptor;
  }

  function fileAt(number: number): OpenFile {
    const { file } = at(number);
    if (!file) throw failure('EISDIR');
    return file;
  }

  function pathAt(folder: number, address: number): string {
    const path = memory.text(address);
    if (path === '') throw failure('ENOENT');
    return folder === AT_WORKING_DIRECTORY || path.startsWith('/') ? path : `${at(folder).path}/${path}`;
  }

  function putStatus(status: Status, into: number): void {
    const { view } = memory;
    const { dev, mode, nlink, uid, gid, size, blocks, ino } = status;
    for (const [index, field] of [dev, mode, nlink, uid, gid, 0].entries()) memory.setWord(into + 4 * index, field);
    view.setBigInt64(into + 24, BigInt(size), true);
    memory.setWord(into + 32, 4096);
    memory.setWord(into + 36, blocks);
    for (const [index, time] of [status.atimeMs, status.mtimeMs, status.ctimeMs].entries()) {
      const seconds = Math.floor(time / 1000);
      view.setBigInt64(into + 40 + 16 * index, BigInt(seconds), true);
      memory.setWord(into + 48 + 16 * index, (time - seconds * 1000) * 1e6);
    }
    view.setBigUint64(into + 88, BigInt(ino), true);
  }

  /** Stops at the first piece that is not moved whole. */
  function transfer(pieces: number, count: number, result: number, move: (piece: Uint8Array, done: number) => number) {
    let done = 0;
    for (let index = 0; index < count; index++) {
      const piece = memory.span(pieces + 8 * index);
      const moved = piece.length === 0 ? 0 : move(piece, done);
      done += moved;
      if (moved < piece.length) break;
    }
    memory.setWord(result, done);
  }

  function putPath(path: string, into: number, room: number): number {
    if (asBytes(path).length >= room) throw failure('ERANGE');
    return memory.setText(into, path) - into;
  }

  const linuxStyle = withErrors(-1, {
    __syscall_openat: (folder: number, address: number, flags: number, rest: number) => {
      const path = pathAt(folder, address);
      if (!(flags & O_DIRECTORY)) return add({ file: disk.open(path, flags, rest && memory.word(rest)) });
      return add({ path, unread: disk.list(path) });
    },
    __syscall_getdents64: (number: number, into: number, room: number) => {
      const entries = at(number).unread?.splice(0, Math.floor(room / DIRENT_SIZE)) ?? [];
      for (const [index, { name, mode }] of entries.entries()) {
        const entry = into + index * DIRENT_SIZE;
        memory.bytes.fill(0, entry, entry + DIRENT_SIZE);
        memory.setWord(entry, 1);
        memory.view.setUint16(entry + 16, DIRENT_SIZE, true);
        memory.bytes[entry + 18] = mode >> 12;
        memory.bytes.set(asBytes(name).subarray(0, 255), entry + 19);
      }
      return entries.length * DIRENT_SIZE;
    },
    __syscall_stat64: (path: number, into: number) =>
      putStatus(disk.status(pathAt(AT_WORKING_DIRECTORY, path), true), into),
    __syscall_lstat64: (path: number, into: number) =>
      putStatus(disk.status(pathAt(AT_WORKING_DIRECTORY, path), false), into),
    __syscall_newfstatat: (folder: number, path: number, into: number, flags: number) =>
      putStatus(disk.status(pathAt(folder, path), !(flags & AT_SYMLINK_NOFOLLOW)), into),
    __syscall_fstat64: (number: number, into: number) => {
      const { path } = at(number);
      putStatus(path ? disk.status(path, true) : fileAt(number).status(), into);
    },
    __syscall_readlinkat: (folder: number, path: number, into: number, room: number) => {
      const target = asBytes(disk.readLink(pathAt(folder, path))).subarray(0, room);
      memory.bytes.set(target, into);
      return target.length;
    },
    __syscall_getcwd: (into: number, room: number) => putPath(disk.workingDirectory(), into, room),
    host_real_path: (path: number, into: number, room: number) =>
      putPath(disk.realPath(pathAt(AT_WORKING_DIRECTORY, path)), into, room),
    __syscall_faccessat: (folder: number, path: number, mode: number) => disk.access(pathAt(folder, path), mode),
    __syscall_mkdirat: (folder: number, path: number, mode: number) => disk.makeDirectory(pathAt(folder, path), mode),
    __syscall_rmdir: (path: number) => disk.remove(pathAt(AT_WORKING_DIRECTORY, path), true),
    __syscall_unlinkat: (folder: number, path: number, flags: number) =>
      disk.remove(pathAt(folder, path), (flags & AT_REMOVEDIR) !== 0),
    __syscall_renameat: (fromFolder: number, from: number, toFolder: number, to: number) =>
      disk.rename(pathAt(fromFolder, from), pathAt(toFolder, to)),
    __syscall_fchmod: (number: number, mode: number) => fileAt(number).setMode?.(mode),
    __syscall_fcntl64: (number: number) => void at(number),
    __syscall_ioctl: (number: number, request: number, rest: number) => {
      const size = at(number).file?.size;
      if (!size || request !== TIOCGWINSZ) throw failure('ENOTTY');
      memory.setWord(memory.word(rest), size.rows | (size.columns << 16));
    },
    __syscall_pipe: (ends: number) => {
      for (const end of [ends, ends + 4]) memory.setWord(end, add({ file: idlePipe }));
    },
    __syscall_poll: () => 0,
  });

  const wasiStyle = withErrors(1, {
    fd_read: (number: number, pieces: number, count: number, result: number) =>
      transfer(pieces, count, result, (piece) => fileAt(number).read(piece, null)),
    fd_pread: (number: number, pieces: number, count: number, position: bigint, result: number) =>
      transfer(pieces, count, result, (piece, done) => fileAt(number).read(piece, Number(position) + done)),
    fd_write: (number: number, pieces: number, count: number, result: number) =>
      transfer(pieces, count, result, (piece) => fileAt(number).write(piece)),
    fd_sync: (number: number) => fileAt(number).flush?.(),
    fd_close: (number: number) => {
      at(number).file?.close();
      descriptors[number] = undefined;
    },
    fd_fdstat_get: (number: number, into: number) => {
      memory.bytes.fill(0, into, into + 24);
      if (at(number).file?.size) memory.bytes[into] = TERMINAL_TYPE;
    },
    fd_seek: () => {
      throw failure('ESPIPE');
    },
    fd_pwrite: () => {
      throw failure('ESPIPE');
    },
  });

  return { ...linuxStyle, ...wasiStyle };
}
