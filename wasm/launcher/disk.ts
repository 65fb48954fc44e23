// The machine's files and this process's streams.

import fs from 'node:fs';
import { isatty } from 'node:tty';
import { Exit } from '../host/engine.ts';
import { type Disk, fileKinds, type OpenFile, type Streams } from '../host/file_calls.ts';
import { paths } from './paths.ts';

const linuxFlags = { O_WRONLY: 0o1, O_RDWR: 0o2, O_CREAT: 0o100, O_EXCL: 0o200, O_TRUNC: 0o1000, O_APPEND: 0o2000 };
const BROKEN_PIPE_EXIT_CODE = 141;

function systemFlags(flags: number): number {
  const names = Object.keys(linuxFlags) as (keyof typeof linuxFlags)[];
  return names.reduce((all, name) => (flags & linuxFlags[name] ? all | fs.constants[name] : all), 0);
}

const openFile = (descriptor: number): OpenFile => ({
  read: (into, position) => fs.readSync(descriptor, into, 0, into.length, position),
  write: (bytes) => fs.writeSync(descriptor, bytes),
  status: () => fs.fstatSync(descriptor),
  close: () => fs.closeSync(descriptor),
  flush: () => fs.fsyncSync(descriptor),
  setMode: (mode) => fs.fchmodSync(descriptor, mode),
});

function kindOf(entry: fs.Dirent): number {
  if (entry.isDirectory()) return fileKinds.folder;
  if (entry.isSymbolicLink()) return fileKinds.link;
  return entry.isFile() ? fileKinds.file : 0;
}

export function machineDisk(): Disk {
  const { toSystem, fromSystem, isImaginary } = paths;
  return {
    workingDirectory: () => fromSystem(process.cwd()),
    status: (path, followsLink) =>
      isImaginary(path) ? fs.statSync('.') : (followsLink ? fs.statSync : fs.lstatSync)(toSystem(path)),
    realPath: (path) => (isImaginary(path) ? path : fromSystem(fs.realpathSync.native(toSystem(path)))),
    readLink: (path) => fromSystem(fs.readlinkSync(toSystem(path))),
    list: (path) =>
      isImaginary(path)
        ? []
        : fs
            .readdirSync(toSystem(path), { withFileTypes: true })
            .map((entry) => ({ name: entry.name, mode: kindOf(entry) })),
    open: (path, flags, mode) => openFile(fs.openSync(toSystem(path), systemFlags(flags), mode)),
    access: (path, mode) => fs.accessSync(toSystem(path), mode),
    makeDirectory: (path, mode) => fs.mkdirSync(toSystem(path), mode),
    remove: (path, isDirectory) => (isDirectory ? fs.rmdirSync : fs.unlinkSync)(toSystem(path)),
    rename: (from, to) => fs.renameSync(toSystem(from), toSystem(to)),
  };
}

/** The streams that we inherit may be in non-blocking mode, and the engine expects to wait. */
function patiently(transfer: () => number): number {
  while (true) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code === 'EPIPE') throw new Exit(BROKEN_PIPE_EXIT_CODE);
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

export type TerminalSize = NonNullable<OpenFile['size']>;

/** Only the main thread's streams turn UTF-8 into what a Windows console shows, so a terminal is written to there. */
export function standardStreams(size: TerminalSize, show: (descriptor: number, bytes: Uint8Array) => void): Streams {
  const stream = (descriptor: number): OpenFile => {
    const file = openFile(descriptor);
    const isTerminal = isatty(descriptor);
    return {
      read: (into) => patiently(() => file.read(into, null)),
      write(bytes) {
        if (!isTerminal) return patiently(() => file.write(bytes));
        show(descriptor, bytes);
        return bytes.length;
      },
      status: file.status,
      close() {},
      size: isTerminal ? size : undefined,
    };
  };
  return [stream(0), stream(1), stream(2)];
}
