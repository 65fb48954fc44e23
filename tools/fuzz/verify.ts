// Puts programs through `phaseloop verify`.
import { execFile } from 'node:child_process';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program } from '../project.ts';

export interface Observed {
  stdout: string;
  exitCode: number;
  observed: number;
  steered: number;
}

export interface Order extends Observed {
  predicted: boolean;
  /** Predicted only once the bounds were widened. */
  widened: boolean;
}

/** Node binaries are named by variables, as for test/oracle/record. */
function runtimeFlags(host: string): string[] {
  const variable = host === 'node' ? 'NODE24' : host.toUpperCase();
  const node = process.env[variable] ?? (host === 'node' ? process.execPath : undefined);
  if (!node) throw new Error(`set ${variable} to that version's node binary`);
  return ['--node', node];
}

function verify(args: string[]): Promise<Order[]> {
  return new Promise((resolve, reject) => {
    execFile(program, ['verify', '--json', ...args], { maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (stdout) resolve(JSON.parse(stdout).orders);
      else reject(new Error(stderr.trim() || error?.message));
    });
  });
}

export function verifyFile(host: string, file: string, flags: string[]): Promise<Order[]> {
  return verify([...runtimeFlags(host), '--host', host, ...flags, file]);
}

/** Given a recording, holds the predictions against that, and needs no real runtime. */
export async function verifySource(host: string, source: string, flags: string[], recording?: Observed[]) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'phaseloop-fuzz-'));
  const file = join(folder.path, 'program.js');
  writeFileSync(file, source);
  if (!recording) return await verifyFile(host, file, flags);
  const recordingFile = join(folder.path, 'recording.json');
  writeFileSync(recordingFile, JSON.stringify({ orders: recording }));
  return await verify(['--recording', recordingFile, '--host', host, ...flags, file]);
}
