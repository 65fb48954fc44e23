import { noteGap } from 'native:host';

/** Gives `target` the named methods, each of which throws an error that names it and what it belongs to. */
export function refuseInTests(target: object, owner: string, feature: string, names: string): void {
  for (const name of names.split(' ')) {
    Reflect.set(target, name, () => {
      noteGap('unsupported', `${owner}.${name}`);
      const error = new Error(`${owner}.${name}() cannot be used: phaseloop does not support ${feature}`);
      throw Object.assign(error, { code: 'ERR_PHASELOOP_UNSUPPORTED' });
    });
  }
}
