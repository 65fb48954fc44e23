import { refuse } from '../../../common/unsupported.ts';
import { type Arguments, PromiseInterface } from '../../readline/interface.ts';

const promises = {
  Interface: PromiseInterface,
  createInterface: (...args: Arguments) => new PromiseInterface(...args),
};
refuse(promises, 'readline/promises.', ['Readline']);

export default promises;
