import { defineLazy } from '../../common/properties.ts';
import { refuse } from '../../common/unsupported.ts';
import { lookup } from '../net/lookup.ts';
import { resolverNames } from '../net/resolver_names.ts';

const dns = { lookup, ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8, NODATA: 'ENODATA', NOTFOUND: 'ENOTFOUND' };
refuse(dns, 'dns.', resolverNames);
defineLazy(dns, { promises: () => require('./dns/promises.ts').default });

export default dns;
