import { refuse } from '../../common/unsupported.ts';

// HTTP clients take `constants` apart as they load.
export default refuse({ constants: {} }, 'http2.', [
  'Http2ServerRequest',
  'Http2ServerResponse',
  'connect',
  'createSecureServer',
  'createServer',
]);
