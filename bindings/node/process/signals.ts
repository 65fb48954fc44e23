import { noteRule } from 'native:host';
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

/** A signal that would end the process ends only the run. */
function takeUsualAction(number: number): void {
  const name = Object.keys(numbers).find((each) => numbers[each] === number);
  if (!name || harmless.includes(name)) return;
  noteRule('exit.signal', `${name} has no listener, and ends the run`);
  process.removeAllListeners('exit').exit(128 + number);
}

export function kill(pid: number, signal: string | number = 'SIGTERM'): true {
  if (!Number.isInteger(Number(pid))) throw invalidArgType('pid', 'number', pid);
  const number = typeof signal === 'number' ? signal : numbers[signal];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  const errno = sendSignal(Number(pid), number);
  if (errno === 'out of reach') throw unsupported('process.kill of another process on the virtual clock');
  if (errno === 'unheard') takeUsualAction(number);
  if (typeof errno === 'string') return true;
  const code = getSystemErrorName(errno);
  throw Object.assign(new Error(`kill ${code}`), { errno, code, syscall: 'kill' });
}
