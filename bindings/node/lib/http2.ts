import { refuse } from '../../common/unsupported.ts';

export default refuse({}, 'http2.', [
  'Http2ServerRequest',
  'Http2ServerResponse',
  'connect',
  'createSecureServer',
  'createServer',
]);
