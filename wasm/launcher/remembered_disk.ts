import { type Disk, failure, fileKinds, type OpenFile, type Status } from '../host/file_calls.ts';

const MOST_KEPT_BYTES = 32 * 2 ** 20;
/** Of the flags that a file is opened with. */
const WRITING = 0o3;

/** Gives the same result, or throws the same error, as the first time that it was given that path. */
function remembering<Result>(look: (path: string) => Result): (path: string) => Result {
  const known = new Map<string, { result: Result } | { error: unknown }>();
  return (path) => {
    let answer = known.get(path);
    if (!answer) {
      try {
        answer = { result: look(path) };
      } catch (error) {
        answer = { error };
      }
      known.set(path, answer);
    }
    if ('error' in answer) throw answer.error;
    return answer.result;
  };
}

function fileInMemory(bytes: Uint8Array, status: Status): OpenFile {
  let ownPosition = 0;
  return {
    read(into, position) {
      const piece = bytes.subarray(position ?? ownPosition).subarray(0, into.length);
      into.set(piece);
      if (position === null) ownPosition += piece.length;
      return piece.length;
    },
    write() {
      throw failure('EBADF');
    },
    status: () => status,
    close() {},
  };
}

/** Every run of a search reads the same files, and asking Node costs far more than a system call would. */
export function rememberedDisk(disk: Disk): Disk {
  const [ofTarget, ofLink] = [true, false].map((followsLink) => remembering((path) => disk.status(path, followsLink)));
  let room = MOST_KEPT_BYTES;
  const contentsOf = remembering((path) => {
    const { mode, size } = ofTarget(path);
    // A file in /proc has contents but no size.
    if ((mode & fileKinds.mask) !== fileKinds.file || size === 0 || size > room) return undefined;
    room -= size;
    const file = disk.open(path, 0, 0);
    try {
      const bytes = new Uint8Array(size);
      return bytes.subarray(0, file.read(bytes, 0));
    } finally {
      file.close();
    }
  });
  return {
    ...disk,
    status: (path, followsLink) => (followsLink ? ofTarget : ofLink)(path),
    realPath: remembering(disk.realPath),
    open(path, flags, mode) {
      const bytes = flags & WRITING ? undefined : contentsOf(path);
      return bytes ? fileInMemory(bytes, ofTarget(path)) : disk.open(path, flags, mode);
    },
  };
}
