// exec and execFile, which collect a child's output for a callback.
import { clearTimeout, setTimeout } from 'native:timers';
import { codedError } from '../../common/coded_errors.ts';
import { fromBytes, joinBytes, toBytes } from '../bytes.ts';
import { ChildProcess } from './child.ts';
import { defaultMaxBuffer, type Options, planCommand } from './command.ts';

type Output = string | Buffer;
export type Finished = (error: Error | null, stdout: Output, stderr: Output) => void;

export function runCollecting(file: string, args: string[], options: Options, finished?: Finished): ChildProcess {
  const { timeout, killSignal, maxBuffer = defaultMaxBuffer, encoding = 'utf8' } = options;
  const child = new ChildProcess(planCommand(file, args, { ...options, stdio: 'pipe', timeout: undefined }));
  const cmd = [file, ...args].join(' ');
  let failure: Error | undefined;

  function stop(): void {
    child.stdout?.destroy();
    child.stderr?.destroy();
    child.kill(killSignal);
  }

  function collect(name: 'stdout' | 'stderr'): () => Output {
    const chunks: Uint8Array[] = [];
    let size = 0;
    if (encoding && encoding !== 'buffer') child[name]?.setEncoding(encoding as BufferEncoding);
    child[name]?.on('data', (chunk) => {
      const bytes = toBytes(chunk, encoding);
      chunks.push(bytes.subarray(0, Math.max(0, maxBuffer - size)));
      size += bytes.length;
      if (size <= maxBuffer) return;
      failure = codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`);
      stop();
    });
    return () => fromBytes(joinBytes(chunks), encoding);
  }

  const [stdout, stderr] = [collect('stdout'), collect('stderr')];
  const timer = timeout ? setTimeout(stop, timeout) : undefined;

  function finish(code: number | null, signal: string | null): void {
    child.off('close', finish);
    clearTimeout(timer);
    if (code !== 0) {
      failure ??= Object.assign(new Error(`Command failed: ${cmd}\n${stderr()}`), {
        code,
        killed: child.killed,
        signal,
      });
    }
    finished?.(failure ? Object.assign(failure, { cmd }) : null, stdout(), stderr());
  }

  return child.on('close', finish).on('error', (error) => {
    failure = error;
    child.stdout?.destroy();
    child.stderr?.destroy();
    finish(null, null);
  });
}
