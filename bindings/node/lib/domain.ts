import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'domain.', ['Domain', 'create', 'createDomain']);
