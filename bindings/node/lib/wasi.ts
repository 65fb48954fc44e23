import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'wasi.', ['WASI']);
