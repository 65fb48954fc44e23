import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'trace_events.', ['createTracing', 'getEnabledCategories']);
