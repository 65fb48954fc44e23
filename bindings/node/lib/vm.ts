import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'vm.', [
  'Script',
  'compileFunction',
  'createContext',
  'isContext',
  'runInContext',
  'runInNewContext',
  'runInThisContext',
]);
