import { Performance, performance } from '../../common/performance.ts';
import { defineLazy } from '../../common/properties.ts';

const perfHooks = { performance, Performance };
for (const kind of ['Entry', 'Mark', 'Measure', 'Observer', 'ObserverEntryList']) {
  defineLazy(perfHooks, {
    [`Performance${kind}`]: () => require('../../common/performance_timeline.ts')[`Performance${kind}`],
  });
}

export default perfHooks;
