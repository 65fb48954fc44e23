import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'inspector.', ['Session', 'close', 'open', 'url', 'waitForDebugger']);
