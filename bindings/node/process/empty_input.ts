import { inputKind } from 'native:process_events';
import { noteGap, notify } from '../../common/notices.ts';

let isNoted = false;

/** Call it wherever a script reads its standard input. */
export function noteReadOfInput(): void {
  if (isNoted || inputKind() !== 'none') return;
  isNoted = true;
  noteGap('stand-in', 'standard input', 'Pipe the whole input in, or have the script read a file.');
  notify('standard input is empty on the virtual clock');
}
