import { inputKind } from 'native:process_events';
import { noteGap, notify } from '../../common/notices.ts';

let isNoted = false;

/** Call it wherever a script reads its standard input. */
export function noteReadOfInput(): void {
  if (isNoted || inputKind() !== 'none') return;
  isNoted = true;
  noteGap('stand-in', 'standard input', 'Have the script read its input from a file.');
  notify('standard input is empty on the virtual clock');
}
