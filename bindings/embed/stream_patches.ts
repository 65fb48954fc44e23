// readable-stream 4 is Node 18's streams, and 3 is Node 10's. Later releases of Node queue fewer ticks at a handful
// of points inside private functions, so those points are patched as the packages are bundled. Each patch is behind
// a switch of the profile, and a patch that no longer applies fails the build.

import { olderStreamPatches } from './older_stream_patches.ts';
import { webStreamsFile, webStreamsWithSymbols } from './web_stream_fields.ts';

export type Patch = [find: string, replacement: string];

const declare = (statement: string): Patch => ['module.exports = ', `${statement}\nmodule.exports = `];
const usesOrdering = declare("const ordering = require('bindings/node/stream/ordering.ts')");
// Reading these globals would load them for every script that touches a stream.
const lazyAbortController: Patch = [
  "const AbortController = globalThis.AbortController || require('abort-controller').AbortController",
  '',
];

const writable: Patch[] = [
  usesOrdering,
  // Backpressure is judged after the write, which may have finished at once.
  ['if (!ret) state.needDrain = true', 'if (!ret && !rules.streamsSkipIdleWriteTicks) state.needDrain = true'],
  [
    'return ret && !state.errored',
    'return (rules.streamsSkipIdleWriteTicks ? ordering.hasRoom(state) : ret) && !state.errored',
  ],
  // A synchronous write that nobody waits for takes no tick.
  [
    'if (state.afterWriteTickInfo !== null &&',
    `if (rules.streamsSkipIdleWriteTicks && cb === nop) {
      if (ordering.claimWriteTick(state)) process.nextTick(afterWrite, stream, state, 1, cb)
      else { state.pendingcb--; finishMaybe(stream, state, true) }
    } else if (state.afterWriteTickInfo !== null &&`,
  ],
  ['process.nextTick(afterWriteTick,', 'state.writeTickQueued = true; process.nextTick(afterWriteTick,'],
  ['const needDrain = !state.ending', 'state.writeTickQueued = false; const needDrain = !state.ending'],
  ['state.pendingcb--\n    cb()', 'state.pendingcb--; cb(rules.streamsSkipIdleWriteTicks ? null : undefined)'],
  ['onfinishCallbacks[i]()', 'onfinishCallbacks[i](rules.streamsSkipIdleWriteTicks ? null : undefined)'],
  // 'finish' waits a tick after the last write.
  [
    'errorBuffer(state)\n  }\n  finishMaybe(stream, state)',
    'errorBuffer(state) }\n  finishMaybe(stream, state, rules.streamsSkipIdleWriteTicks)',
  ],
  [
    'if (err || state.finished) {',
    `if (rules.streamsSkipIdleWriteTicks) err ??= state.errored
    if (err || state.finished) {`,
  ],
];

const readable: Patch[] = [
  usesOrdering,
  ["debug('flow', state.flowing)", 'if (rules.streamsReadChunkByChunk) ordering.relay(stream, state)'],
  [
    'return readableAddChunk(this, chunk, encoding, false)',
    `const state = this._readableState
    if (state.relay && ordering.takeRelayed(state, chunk)) return state.length < state.highWaterMark
    return readableAddChunk(this, chunk, encoding, false)`,
  ],
  // No read-ahead is queued while a read is under way.
  ['if (!state.readingMore &&', 'if (!(rules.streamsSkipIdleReadTicks && state.reading) && !state.readingMore &&'],
  // An end that nobody is listening for is announced only when somebody does.
  [
    'during a read() call.\n    emitReadable(stream)',
    `\n state.endUnannounced = rules.streamsQueueEndOnce && !state.flowing && !state.needReadable &&
      stream.listenerCount('readable') === 0
    if (!state.endUnannounced) emitReadable(stream)`,
  ],
  ['if (n !== 0) state.state', 'if (n !== 0) state.endUnannounced = false\n  if (n !== 0) state.state'],
  [
    "debug('on readable', state.length, state.reading)",
    'if (state.endUnannounced) { state.endUnannounced = false; emitReadable(this) }',
  ],
  // Only one tick at a time waits to emit 'end'.
  [
    'process.nextTick(endReadableNT, state, stream)',
    `if (!state.endQueued) process.nextTick(endReadableNT, state, stream)
    state.endQueued = rules.streamsQueueEndOnce`,
  ],
  ["debug('endReadableNT', state.endEmitted, state.length)", 'state.endQueued = false'],
  [
    'const ret = dest.write(chunk)',
    `let ret
    try { ret = dest.write(chunk) } catch (error) {
      if (!rules.pipeCatchesWriteErrors) throw error
      dest.destroy(error)
    }`,
  ],
  [
    'if (state.flowing && state.length) return',
    'if ((state.flowing || (rules.streamsReadChunkByChunk && !state.decoder)) && state.length) return',
  ],
  ["debug('resume')", 'if (rules.streamsReadChunkByChunk && state.destroyed) return this'],
  [
    'if (this._readableState.flowing !== false) {',
    'if (this._readableState.flowing !== false && !(rules.streamsReadChunkByChunk && this.destroyed)) {',
  ],
  [
    'const iter = createAsyncIterator(stream, options)',
    `const iter = rules.streamIteratorIsPlain
      ? require('bindings/node/stream/iterator.ts').iterate(stream, options, eos, destroyImpl.destroyer)
      : createAsyncIterator(stream, options)`,
  ],
];

const transform: Patch[] = [
  // A transform that has ended its output lets that be seen before it takes more.
  [
    'if (\n      wState.ended ||',
    'if (rules.streamsSkipIdleWriteTicks && rState.ended) process.nextTick(callback)\n else if (wState.ended ||',
  ],
];

const pipeline: Patch[] = [
  lazyAbortController,
  // An error that is only passed on does not count as one of the streams finishing.
  [
    "err.code !== 'ERR_STREAM_PREMATURE_CLOSE') {\n          finish(err)",
    "err.code !== 'ERR_STREAM_PREMATURE_CLOSE') {\n rules.pipelineCountsOnlyEnds ? finishImpl(err, false) : finish(err)",
  ],
  ['pipe(ret, stream, finish, {', 'pipe(ret, stream, finish, { fail: (error) => finishImpl(error, false),'],
  ['function pipe(src, dst, finish, { end })', 'function pipe(src, dst, finish, { end, fail })'],
  [
    'finish(new ERR_STREAM_PREMATURE_CLOSE())',
    ';(rules.pipelineCountsOnlyEnds ? fail : finish)(new ERR_STREAM_PREMATURE_CLOSE())',
  ],
  ['finishImpl(new AbortError())', 'finishImpl(new AbortError(undefined, { cause: outerSignal?.reason }))'],
  [
    "(!error || error.code === 'ERR_STREAM_PREMATURE_CLOSE')",
    "(!error || error.code === 'ERR_STREAM_PREMATURE_CLOSE' || (rules.pipelinePrefersRealError && error.name === 'AbortError'))",
  ],
];

const newerPatches: Record<string, Patch[]> = {
  'readable-stream/lib/internal/streams/writable.js': writable,
  'readable-stream/lib/internal/streams/readable.js': readable,
  'readable-stream/lib/internal/streams/transform.js': transform,
  'readable-stream/lib/internal/streams/pipeline.js': pipeline,
  'readable-stream/lib/internal/streams/operators.js': [lazyAbortController],
  'readable-stream/lib/internal/streams/duplexify.js': [lazyAbortController],
  // Node 11's transforms wait to be read from, and it announces every end.
  'readable-stream-3/lib/_stream_transform.js': [
    ['this._readableState.needReadable = true;', 'this._readableState.needReadable = !rules.transformsWaitForReader;'],
  ],
  'readable-stream-3/lib/_stream_readable.js': [
    ['\n    if (!state.emittedReadable) {', '\n    if (!state.emittedReadable || rules.transformsWaitForReader) {'],
  ],
  // Its compiled `await` must be as slow as Node 10's.
  'readable-stream-3/lib/internal/streams/from.js': [
    ['Promise.resolve(value)', 'new Promise((adopt) => adopt(value))'],
  ],
  'readable-stream-3/lib/internal/streams/stream.js': [
    ["require('stream')", "require('readable-stream/lib/internal/streams/legacy.js').Stream"],
  ],
};

const usesRules = declare("const { rules } = require('native:host')");

/** The patches for each file, by its path under node_modules. */
export const streamPatches: Record<string, Patch[]> = Object.fromEntries(
  Object.keys({ ...newerPatches, ...olderStreamPatches }).map((file) => {
    const all = [...(newerPatches[file] ?? []), ...(olderStreamPatches[file] ?? [])];
    return [file, all.some(([, text]) => text.includes('rules.')) ? [usesRules, ...all] : all];
  }),
);

/** Files that give way to modules of ours, which load faster and word their errors as Node does today. */
export const streamReplacements: Record<string, string> = {
  [webStreamsFile]: webStreamsWithSymbols(),
  'readable-stream/lib/internal/shims/process.js': 'module.exports = process',
  'readable-stream/lib/ours/util.js': "module.exports = require('bindings/node/stream/support.ts')",
  'readable-stream/lib/ours/errors.js': "module.exports = require('bindings/node/stream/errors.ts')",
  'readable-stream/lib/internal/validators.js': "module.exports = require('bindings/common/coded_errors.ts')",
};
