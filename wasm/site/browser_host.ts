// What an engine gets in a web worker: a machine with one core and a few empty folders.

import { fromByteArray } from 'base64-js';
import type { Host } from '../host/engine.ts';
import { type Disk, failure, fileKinds, type Streams } from '../host/file_calls.ts';
import { cryptoServices, type MachineFacts } from '../host/services.ts';
import { plainStatus } from '../host/streams.ts';
import { algorithms } from './algorithms.ts';

const WORKING_DIRECTORY = '/playground';
const user = { uid: 1000, gid: 1000 };
const folders = ['/', '/tmp', WORKING_DIRECTORY];

function folderAt(path: string): string {
  const names: string[] = [];
  for (const name of (path.startsWith('/') ? path : `${WORKING_DIRECTORY}/${path}`).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  const folder = `/${names.join('/')}`;
  if (!folders.includes(folder)) throw failure('ENOENT');
  return folder;
}

const refuseWith = (code: string) => (path: string) => {
  folderAt(path);
  throw failure(code);
};

const emptyDisk: Disk = {
  workingDirectory: () => WORKING_DIRECTORY,
  status: (path) => ({ ...plainStatus(fileKinds.folder), ...user, ino: 1 + folders.indexOf(folderAt(path)) }),
  realPath: folderAt,
  readLink: refuseWith('EINVAL'),
  list: (path) =>
    folderAt(path) === '/' ? folders.slice(1).map((folder) => ({ name: folder.slice(1), mode: fileKinds.folder })) : [],
  open: refuseWith('EISDIR'),
  access: (path) => void folderAt(path),
  makeDirectory: refuseWith('EEXIST'),
  remove: refuseWith('EROFS'),
  rename: refuseWith('EROFS'),
};

/** Made up, since a script may learn nothing of the machine that shows the page. */
const facts: MachineFacts = {
  node: '/usr/bin/node',
  release: '6.0.0',
  version: '#1',
  machine: 'x86_64',
  hostname: 'playground',
  ...user,
  username: 'user',
  home: WORKING_DIRECTORY,
  shell: '/bin/sh',
  uptime: 3600,
  loads: [0, 0, 0],
  totalMemory: 2 ** 33,
  freeMemory: 2 ** 32,
};

export function browserHost(streams: Streams, stack: { bytes: number; isEnough: boolean }): Host {
  return {
    environment: [`HOME=${WORKING_DIRECTORY}`],
    disk: emptyDisk,
    streams,
    processorTime: () => performance.now(),
    services: {
      ...cryptoServices(algorithms),
      'crypto.base64': (bytes) => [fromByteArray(bytes)],
      'machine.facts': () => [JSON.stringify(facts)],
      'machine.cores': () => [1],
      'machine.stack': () => [stack.bytes, stack.isEnough ? 'enough' : 'small'],
      'machine.toSystemPath': (path) => [path.slice()],
      'machine.fromSystemPath': (path) => [path.slice()],
      // Waiting for another thread needs headers that a plain server does not send, so the instance searches by itself.
      'workers.start': () => [],
    },
  };
}
