// From the arguments of spawn and its kin to the command that is run.

import { allowed, type Command, type Exit, shareDescriptors } from 'native:children';
import { noteGap } from 'native:host';

import { signalNumbers } from 'native:os';
import { codedError, invalidArgType, invalidArgValue, unsupported } from '../../common/coded_errors.ts';
import { toPath } from '../fs/arguments.ts';
import { socketError } from '../system_error.ts';
import { noteUse } from '../watchers/outside_changes.ts';

export interface Options {
  cwd?: unknown;
  env?: Record<string, unknown>;
  argv0?: string;
  stdio?: unknown;
  shell?: boolean | string;
  detached?: boolean;
  timeout?: number;
  killSignal?: string | number;
  maxBuffer?: number;
  encoding?: string | null;
  input?: string | ArrayBufferView;
  signal?: AbortSignal;
}

export interface Plan extends Command {
  options: Options;
  /** On the virtual clock a child cannot share the run's output, so it gets pipes, to be copied to these descriptors. */
  relayed: (number | undefined)[];
}

export const defaultMaxBuffer = 1024 * 1024;
const ignored = -1;
const piped = -2;

function toDescriptor(given: unknown, index: number): number {
  const setting = given ?? (index < 3 ? 'pipe' : 'ignore');
  if (setting === 'pipe' || setting === 'overlapped') return piped;
  if (setting === 'ignore') return ignored;
  if (setting === 'ipc') throw unsupported('An IPC channel to a child process');
  const descriptor = setting === 'inherit' ? index : ((setting as { fd?: unknown }).fd ?? setting);
  if (typeof descriptor === 'object') throw unsupported("A stream as a child's stdio");
  if (typeof descriptor !== 'number') throw invalidArgValue('stdio', setting);
  if (!shareDescriptors && descriptor > 2) throw unsupported("A file as a child's stdio on the virtual clock");
  return descriptor;
}

/** Reads `file, [args], [options], [callback]`. */
export function readArguments(file: unknown, rest: unknown[]): [file: string, args: string[], options: Options] {
  if (typeof file !== 'string') throw invalidArgType('file', 'string', file);
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  const options = rest.find((given) => given && typeof given === 'object' && !Array.isArray(given));
  return [file, Array.isArray(rest[0]) ? rest[0].map(String) : [], options ?? {}];
}

export function planCommand(file: string, args: string[], options: Options): Plan {
  if (!allowed) {
    noteGap('unsupported', `the child process ${file}`, 'Pass --allow-effects to let every run start it.');
    const message = `The script starts a child process (${file}), whose effects phaseloop cannot keep inside a run. Pass --allow-effects to let every run start it.`;
    throw codedError(Error, 'ERR_PHASELOOP_EFFECT', message);
  }
  noteUse('child');
  const shell = options.shell === true ? '/bin/sh' : options.shell;
  const { stdio } = options;
  const settings = Array.isArray(stdio) ? stdio : [stdio, stdio, stdio];
  const descriptors = Array.from({ length: Math.max(3, settings.length) }, (_, index) =>
    toDescriptor(settings[index], index),
  );
  const standIn = (descriptor: number) => (descriptor > 0 ? piped : Math.min(descriptor, ignored));
  return {
    file: shell || file,
    args: [options.argv0 ?? (shell || file), ...(shell ? ['-c', [file, ...args].join(' ')] : args)],
    environment: Object.entries(options.env ?? process.env).flatMap(([name, value]) =>
      value === undefined ? [] : `${name}=${value}`,
    ),
    directory: require('node:path').resolve(options.cwd ? toPath(options.cwd, 'options.cwd') : ''),
    descriptors: shareDescriptors ? descriptors : descriptors.map(standIn),
    detached: Boolean(options.detached),
    options,
    relayed: descriptors.map((descriptor) => (!shareDescriptors && descriptor > 0 ? descriptor : undefined)),
  };
}

export const isPiped = (plan: Plan, index: number): boolean =>
  plan.descriptors[index] === piped && !plan.relayed[index];

export function toSignalNumber(signal: string | number = 'SIGTERM'): number {
  const number = typeof signal === 'number' ? signal : signalNumbers()[signal.toUpperCase()];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  return number;
}

export function describeExit([code, signal]: Exit): [code: number | null, signal: string | null] {
  if (signal === 0) return [code, null];
  return [null, Object.entries(signalNumbers()).find(([, number]) => number === signal)?.[0] ?? null];
}

export function spawnError(errno: number, call: string, { file, args }: Plan): Error {
  return Object.assign(socketError(errno, `${call} ${file}`), { path: file, spawnargs: args.slice(1) });
}
