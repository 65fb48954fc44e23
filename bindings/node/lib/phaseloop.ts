import { observe, type PhaseInfo, phase } from 'native:phases';
import { validateFunction } from '../../common/coded_errors.ts';

type Observer = (info: PhaseInfo) => void;

const observers = new Set<Observer>();
let observing = false;

/** Calls `observer` as each phase begins. Returns a function that stops it. */
function onPhase(observer: Observer): () => void {
  validateFunction(observer, 'observer');
  if (!observing) {
    observing = true;
    observe((info) => {
      for (const each of [...observers]) each(info);
    });
  }
  const entry: Observer = (info) => observer(info);
  observers.add(entry);
  return () => void observers.delete(entry);
}

export default { phase, onPhase };
