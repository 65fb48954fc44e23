import { virtualClock } from 'native:host';
import { signalNumbers } from 'native:os';
import { sendSignal, watchSignal } from 'native:process_events';
import { codedError, invalidArgType, unsupported } from '../../common/coded_errors.ts';
import { getSystemErrorName } from '../util/extras.ts';

const numbers = signalNumbers();
const harmless = ['SIGCHLD', 'SIGCONT', 'SIGPIPE', 'SIGURG', 'SIGUSR1', 'SIGWINCH'];

export function setListening(name: string, listening: boolean): void {
  const number = numbers[name];
  if (number)
    watchSignal(number, listening ? () => (process as NodeJS.EventEmitter).emit(name, name, number) : undefined);
}

/** On the virtual clock a signal stays inside the run, and one that would end the process ends only the run. */
function killVirtually(pid: number, number: number): void {
  if (pid !== process.pid) throw unsupported('process.kill of another process on the virtual clock');
  const name = Object.keys(numbers).find((each) => numbers[each] === number);
  if (!name) return;
  if (process.listenerCount(name) > 0) sendSignal(pid, number);
  else if (!harmless.includes(name)) process.removeAllListeners('exit').exit(128 + number);
}

export function kill(pid: number, signal: string | number = 'SIGTERM'): true {
  if (!Number.isInteger(Number(pid))) throw invalidArgType('pid', 'number', pid);
  const number = typeof signal === 'number' ? signal : numbers[signal];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  const errno = virtualClock ? killVirtually(Number(pid), number) : sendSignal(pid, number);
  if (!errno) return true;
  const code = getSystemErrorName(errno);
  throw Object.assign(new Error(`kill ${code}`), { errno, code, syscall: 'kill' });
}
