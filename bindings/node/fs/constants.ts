import { openFlags } from 'native:fs';

export const constants: Record<string, number> = Object.assign(Object.create(null), openFlags, {
  F_OK: 0,
  R_OK: 4,
  W_OK: 2,
  X_OK: 1,
  COPYFILE_EXCL: 1,
  COPYFILE_FICLONE: 2,
  COPYFILE_FICLONE_FORCE: 4,
  S_IFMT: 0o170000,
  S_IFIFO: 0o010000,
  S_IFCHR: 0o020000,
  S_IFDIR: 0o040000,
  S_IFBLK: 0o060000,
  S_IFREG: 0o100000,
  S_IFLNK: 0o120000,
  S_IFSOCK: 0o140000,
});

for (const [who, shift] of [
  ['USR', 6],
  ['GRP', 3],
  ['OTH', 0],
] as const) {
  constants[`S_IRWX${who[0]}`] = 7 << shift;
  for (const right of 'RWX') constants[`S_I${right}${who}`] = constants[`${right}_OK`] << shift;
}
