// The global `crypto`: random values and digests.
import * as native from 'native:crypto';
import { conform, detailOf } from 'native:surface';
import { toInput } from './arguments.ts';
import { randomFillSync, randomUUID } from './random.ts';

const subtle = {
  digest(algorithm: string | { name: string }, data: unknown): Promise<ArrayBufferLike> {
    return new Promise((resolve) => {
      const name = typeof algorithm === 'string' ? algorithm : algorithm.name;
      if (!/^sha-(1|256|384|512)$/i.test(name))
        throw new DOMException('Unrecognized algorithm name', 'NotSupportedError');
      native.digest(name.replace('-', ''), toInput(data, 'data'), (result) => resolve((result as Uint8Array).buffer));
    });
  },
};

conform(subtle, detailOf('node:crypto', 'subtle') ?? '');

export const crypto = {
  subtle,
  randomUUID,
  getRandomValues: <Target>(target: Target): Target => randomFillSync(target),
};
