import { Performance, performance } from '../../common/performance.ts';
import { defineLazy } from '../../common/properties.ts';
import { refuse } from '../../common/unsupported.ts';

const perfHooks = { performance, Performance };
for (const kind of ['Entry', 'Mark', 'Measure', 'Observer', 'ObserverEntryList']) {
  defineLazy(perfHooks, {
    [`Performance${kind}`]: () => require('../../common/performance_timeline.ts')[`Performance${kind}`],
  });
}
refuse(perfHooks, 'perf_hooks.', [
  'createHistogram',
  'eventLoopUtilization',
  'monitorEventLoopDelay',
  'timerify',
  'PerformanceResourceTiming',
]);

export default perfHooks;
