import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'tls.', [
  'Server',
  'TLSSocket',
  'checkServerIdentity',
  'connect',
  'createSecureContext',
  'createServer',
  'getCiphers',
]);
