// All that rewritten code calls, as the global `__phaseloop`. Each part loads on first use.
import { entered, hasProbes, imported, importing, returning, throwing } from 'native:probes';
import { defineLazy } from '../../common/properties.ts';

const runtime = { entered, imported, importing, returning, throwing };

defineLazy(runtime, {
  asyncFrame: () =>
    hasProbes() ? require('../../trace/probes.ts').probedFrame : require('../../language/async_context.ts').asyncFrame,
  disposalScope: () => require('../../language/disposal.ts').disposalScope,
  importer: () => require('../../modules/importer.ts').importer,
  iteration: () => require('./iteration.ts'),
  skipLoop: () => require('./counting_loop.ts').skipLoop,
});

export default runtime;
