import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'sqlite.', ['DatabaseSync', 'StatementSync', 'backup']);
