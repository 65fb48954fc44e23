// What an engine gets from Node, in any thread.

import { createHash, createHmac, pbkdf2Sync, scryptSync } from 'node:crypto';
import os from 'node:os';
import type { Host } from '../host/engine.ts';
import { asText, cryptoServices, type MachineFacts, type Service, type Services } from '../host/services.ts';
import { machineDisk, standardStreams } from './disk.ts';
import { post, receive } from './mailbox.ts';
import type { Request } from './main_thread.ts';
import { paths } from './paths.ts';
import { SCRIPT_STACK_BYTES, type Shared } from './threads.ts';

const servedByMainThread = [
  ...['start', 'news', 'write', 'endInput', 'closePipes', 'kill', 'release'].map((name) => `child.${name}`),
  ...['listen', 'nextRequest', 'body', 'isWaiting', 'reply'].map((name) => `server.${name}`),
  'machine.open',
];

function machineFacts(): MachineFacts {
  return {
    node: paths.fromSystem(process.execPath),
    release: os.release(),
    version: os.version(),
    machine: os.machine(),
    hostname: os.hostname(),
    // Windows has no such numbers, and 0 would be root.
    uid: process.geteuid?.() ?? 1000,
    gid: process.getegid?.() ?? 1000,
    username: process.env.USER ?? process.env.USERNAME ?? '',
    home: paths.fromSystem(os.homedir()),
    shell: process.env.SHELL ?? '',
    uptime: os.uptime(),
    loads: os.loadavg(),
    totalMemory: os.totalmem(),
    freeMemory: os.freemem(),
  };
}

/** Windows names these two folders in other variables. */
function environment(): string[] {
  const folders = { HOME: paths.fromSystem(os.homedir()), TMPDIR: paths.fromSystem(os.tmpdir()) };
  const variables = { ...process.env, ...(process.platform === 'win32' && folders) };
  return Object.entries(variables).map(([name, value]) => `${name}=${value}`);
}

/** Before Node 23.9, a thread cannot tell its own from the others', and the wall clock is nearer to it than their sum. */
function processorTime(): number {
  const used = process.threadCpuUsage?.();
  return used ? (used.user + used.system) / 1000 : performance.now();
}

export function nodeHost({ toMain, terminal }: Shared, ownServices: Services): Host {
  const inMainThread =
    (service: string): Service =>
    (...words) => {
      post(toMain, { service, words: words.map((word) => word.slice()) } satisfies Request);
      return receive(toMain);
    };
  const show = inMainThread('terminal.show');
  return {
    environment: environment(),
    disk: machineDisk(),
    streams: standardStreams(terminal, (descriptor, bytes) => show(Uint8Array.of(descriptor), bytes)),
    processorTime,
    services: {
      ...Object.fromEntries(servedByMainThread.map((name) => [name, inMainThread(name)])),
      ...cryptoServices({
        hash: (digest, data) => createHash(digest).update(data).digest(),
        hmac: (digest, key, data) => createHmac(digest, key).update(data).digest(),
        pbkdf2: pbkdf2Sync,
        scrypt: (password, salt, size, work) => scryptSync(password, salt, size, { ...work, maxmem: 2 ** 32 }),
      }),
      'crypto.base64': (bytes) => [Buffer.from(bytes).toString('base64')],
      'machine.facts': () => [JSON.stringify(machineFacts())],
      'machine.cores': () => [os.availableParallelism()],
      'machine.stack': () => [SCRIPT_STACK_BYTES, 'enough'],
      'machine.ownCommand': () => [process.execPath, __filename],
      'machine.toSystemPath': (path) => [paths.toSystem(asText(path))],
      'machine.fromSystemPath': (path) => [paths.fromSystem(asText(path))],
      ...ownServices,
    },
  };
}
