import { rules } from 'native:host';
import { defineLazy } from '../../common/properties.ts';

type Streams = typeof import('node:stream');

const additions = () => require('../stream/additions.ts') as typeof import('../stream/additions.ts');

function legacyStreams(): Streams {
  const { Stream } = require('readable-stream/lib/internal/streams/legacy.js');
  const {
    Readable,
    Writable,
    Duplex,
    Transform,
    PassThrough,
    finished,
    pipeline,
  } = require('readable-stream-3/readable-browser.js');
  require('../stream/older/getters.ts').addGetters(Readable, Writable, Duplex);
  return Object.assign(Stream, { Stream, Readable, Writable, Duplex, Transform, PassThrough, finished, pipeline });
}

function currentStreams(): Streams {
  const streams: Streams = require('readable-stream/lib/stream.js');
  if (rules.largeStreamBuffers) streams.setDefaultHighWaterMark(false, 64 * 1024);
  defineLazy(streams, { duplexPair: () => additions().duplexPair });
  defineLazy(streams.Readable, { toWeb: () => additions().readableToWeb, fromWeb: () => additions().readableFromWeb });
  defineLazy(streams.Writable, { toWeb: () => additions().writableToWeb, fromWeb: () => additions().writableFromWeb });
  defineLazy(streams.Duplex, { toWeb: () => additions().duplexToWeb, fromWeb: () => additions().duplexFromWeb });
  return streams;
}

export default rules.legacyStreams ? legacyStreams() : currentStreams();
