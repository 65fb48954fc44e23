import { defineLazy } from '../../common/properties.ts';
import { lookup } from '../net/lookup.ts';

const dns = { lookup, ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8, NODATA: 'ENODATA', NOTFOUND: 'ENOTFOUND' };
defineLazy(dns, { promises: () => require('./dns/promises.ts').default });

export default dns;
