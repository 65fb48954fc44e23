// dns.lookup. A name takes a trip to the pool; an IP address answers on a tick.
import { lookup as resolve } from 'native:sockets';
import { errors, explainIsolation, isIP, noteIfOtherMachine, systemErrors } from './addresses.ts';

export interface LookupOptions {
  family?: number | string;
  all?: boolean;
}

export interface Found {
  address: string;
  family: number;
}

export type LookupCallback = (error: Error | null, address?: string | Found[] | null, family?: number) => void;

function notFound(errno: number, hostname: string): Error {
  const { errorName, errorWith } = systemErrors();
  const code = ['EAI_NONAME', 'EAI_NODATA'].includes(errorName(errno)) ? 'ENOTFOUND' : errorName(errno);
  return explainIsolation(errorWith(`getaddrinfo ${code} ${hostname}`, errno, 'getaddrinfo', { code, hostname }));
}

export function lookup(hostname: string, given?: LookupOptions | number | LookupCallback, last?: LookupCallback): void {
  const callback = (typeof given === 'function' ? given : last) as LookupCallback;
  if (hostname && typeof hostname !== 'string') throw errors().invalidArgType('hostname', 'string', hostname);
  if (typeof callback !== 'function') throw errors().invalidArgType('callback', 'function', callback);
  const options = typeof given === 'number' ? { family: given } : ((given ?? {}) as LookupOptions);
  const family = Number(`${options.family ?? 0}`.replace('IPv', ''));
  if (![0, 4, 6].includes(family)) throw errors().invalidArgValue('family', options.family, 'must be one of: 0, 4, 6');

  function answer(addresses: string[] | number): void {
    if (typeof addresses === 'number') callback(notFound(addresses, hostname));
    else if (options.all)
      callback(
        null,
        addresses.map((address) => ({ address, family: isIP(address) })),
      );
    else callback(null, addresses[0] ?? null, isIP(addresses[0]) || family || 4);
  }

  if (!hostname || isIP(hostname)) process.nextTick(answer, hostname ? [hostname] : []);
  else {
    if (hostname !== 'localhost') noteIfOtherMachine(hostname);
    resolve(hostname, family, answer);
  }
}

Object.assign(lookup, { [Symbol.for('phaseloop.promisify.resultNames')]: ['address', 'family'] });
