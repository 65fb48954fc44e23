import { type Arguments, PromiseInterface } from '../../readline/interface.ts';

const promises = {
  Interface: PromiseInterface,
  createInterface: (...args: Arguments) => new PromiseInterface(...args),
};

export default promises;
