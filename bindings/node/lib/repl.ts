import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'repl.', ['REPLServer', 'start']);
