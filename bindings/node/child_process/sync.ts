// The synchronous forms. The child runs on a loop of its own, so nothing that is queued runs meanwhile.
import * as native from 'native:children';
import { write } from 'native:host';
import { fromBytes, toBytes } from '../bytes.ts';
import {
  defaultMaxBuffer,
  describeExit,
  isPiped,
  type Options,
  planCommand,
  spawnError,
  toSignalNumber,
} from './command.ts';

type Output = string | Buffer | null;

interface Outcome {
  error?: Error;
  status: number | null;
  signal: string | null;
  output: Output[] | null;
  pid: number;
  stdout?: Output;
  stderr?: Output;
}

export function spawnSync(file: string, args: string[], options: Options): Outcome {
  const plan = planCommand(file, args, options);
  const result = native.run(plan, toBytes(options.input ?? ''), {
    timeout: options.timeout ?? 0,
    maxBuffer: Math.min(options.maxBuffer ?? defaultMaxBuffer, Number.MAX_SAFE_INTEGER),
    killSignal: toSignalNumber(options.killSignal),
  });
  if (typeof result === 'number') {
    return { error: spawnError(result, 'spawnSync', plan), status: null, signal: null, output: null, pid: 0 };
  }
  const [pid, exit, collected, errno] = result;
  const output = collected.map((bytes, index) => {
    const relayTo = plan.relayed[index];
    if (relayTo) write(relayTo, bytes);
    return index > 0 && isPiped(plan, index) ? fromBytes(bytes, options.encoding) : null;
  });
  const [status, signal] = describeExit(exit);
  const failure = errno < 0 ? { error: spawnError(errno, 'spawnSync', plan) } : {};
  return { ...failure, status, signal, output, pid, stdout: output[1], stderr: output[2] };
}

export function execFileSync(file: string, args: string[], options: Options): Output | undefined {
  const outcome = spawnSync(file, args, options);
  const { error, status, stdout, stderr } = outcome;
  if (!options.stdio && stderr?.length) process.stderr.write(stderr);
  if (!error && status === 0) return stdout;
  const message = `Command failed: ${[file, ...args].join(' ')}${stderr?.length ? `\n${stderr}` : ''}`;
  throw Object.assign(error ?? new Error(message), outcome);
}
