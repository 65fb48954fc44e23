import { isIP } from '../../net/addresses.ts';
import { type LookupOptions, lookup } from '../../net/lookup.ts';

const promises = {
  lookup(hostname: string, options?: LookupOptions): Promise<unknown> {
    const literal = { address: hostname, family: isIP(hostname) };
    if (literal.family) return Promise.resolve(options?.all ? [literal] : literal);
    return new Promise((resolve, reject) => {
      lookup(hostname, options, (error, address, family) => {
        if (error) reject(error);
        else resolve(Array.isArray(address) ? address : { address, family });
      });
    });
  },
};

export default promises;
