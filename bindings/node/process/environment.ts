// `process.env` is the real environment, so that libuv and child processes see a script's changes.
import { getVariable, setVariable, variableNames } from 'native:process';
import { customInspect } from '../../common/properties.ts';

const read = (name: string | symbol) => (typeof name === 'string' ? getVariable(name) : undefined);

function write(name: string | symbol, value: unknown): boolean {
  setVariable(`${name as string}`, `${value}`);
  return true;
}

export const environment: Record<string, string> = new Proxy(
  {},
  {
    get: (target, name) =>
      name === customInspect ? () => ({ ...environment }) : (read(name) ?? Reflect.get(target, name)),
    has: (target, name) => read(name) !== undefined || name in target,
    set: (_target, name, value) => write(name, value),
    defineProperty: (_target, name, { value }) => write(name, value),
    ownKeys: variableNames,
    deleteProperty(_target, name) {
      if (typeof name === 'string') setVariable(name, undefined);
      return true;
    },
    getOwnPropertyDescriptor(_target, name) {
      const value = read(name);
      return value === undefined ? undefined : { value, writable: true, enumerable: true, configurable: true };
    },
  },
);
