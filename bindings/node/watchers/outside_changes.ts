// On the virtual clock a watcher hears only of the script's own changes, and a child process works on the real files.
import { noteGap } from 'native:host';

const used = { watcher: false, child: false };

export function noteUse(what: keyof typeof used): void {
  used[what] = true;
  if (!used.watcher || !used.child || require('native:sockets').reachesOtherMachines) return;
  noteGap('ignored', 'what a child process does to watched files');
}
