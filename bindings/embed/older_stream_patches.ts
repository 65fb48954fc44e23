// Node 12's streams lie a little after readable-stream 3, and those of Node 14 and 16 a little before readable-stream 4.
// These patches bridge the distance. What takes more than a line or two is in bindings/node/stream/older/.
import type { Patch } from './stream_patches.ts';

const older = (name: string): string => `require('bindings/node/stream/older/${name}.ts')`;

/** The call of a method such as `_final`, which on some releases may return a promise in place of calling back. */
function hook(receiver: string, method: string, start: string): Patch {
  const plain = `${receiver}.${method}`;
  const chosen = `(rules.streamHooksMayBeAsync ? ${older('hooks')}.withPromise(${plain}) : ${plain})`;
  return [`${plain}(${start}`, `;${chosen}.call(${receiver}, ${start}`];
}

const chooseFrom: Patch = [
  'return from(Readable,',
  `return (rules.fromAwaitsEachItem ? ${older('from')}.from : from)(Readable,`,
];

const writable3: Patch[] = [
  [
    'process.nextTick(afterWrite, stream, state, finished, cb);',
    `if (rules.streamsMergeWriteTicks) ${older('writable')}.joinWriteTick(stream, state, cb, afterWrite)
    else process.nextTick(afterWrite, stream, state, finished, cb)`,
  ],
  [
    'if (!finished) onwriteDrain(stream, state);',
    'if (rules.streamsMergeWriteTicks ? !state.ending && !stream.destroyed : !finished) onwriteDrain(stream, state);',
  ],
];

const readable3: Patch[] = [
  [
    'state.awaitDrain++;',
    `if (!rules.pipeAwaitsWriterOnce || ${older('pipe')}.block(state, dest)) state.awaitDrain++;`,
  ],
  [
    'var ondrain = pipeOnDrain(src);',
    'var ondrain = pipeOnDrain(src, dest), hearsDrain = !rules.pipeAwaitsWriterOnce;',
  ],
  ["dest.on('drain', ondrain);", "if (hearsDrain) dest.on('drain', ondrain);"],
  [
    'src.pause();',
    "if (!rules.pipeAwaitsWriterOnce || !cleanedUp) src.pause();\n if (!hearsDrain) dest.on('drain', ondrain);\n hearsDrain = true;",
  ],
  ['function pipeOnDrain(src) {', 'function pipeOnDrain(src, dest) {'],
  [
    'if (state.awaitDrain) state.awaitDrain--;',
    'if (state.awaitDrain && (!rules.pipeAwaitsWriterOnce || state.blockedBy?.delete(dest))) state.awaitDrain--;',
  ],
  [
    'if (state.ended || state.reading) {',
    'if (state.ended || state.reading || (rules.finishedAwaitsBothSides && state.destroyed)) {',
  ],
  [
    'if (state.flowing && state.length === 0 && !state.sync) {',
    "if (state.flowing && state.length === 0 && !state.sync && (!rules.pipeAwaitsWriterOnce || stream.listenerCount('data') > 0)) {",
  ],
  chooseFrom,
];

const endOfStream3: Patch[] = [
  [
    'false && stream.readable;',
    "false && (rules.finishedAwaitsBothSides ? typeof stream.readable === 'boolean' : stream.readable);",
  ],
  [
    'false && stream.writable;',
    "false && (rules.finishedAwaitsBothSides ? typeof stream.writable === 'boolean' : stream.writable);",
  ],
];

const iterator3: Patch[] = [
  [
    'finished(stream, function (err) {',
    'finished(stream, rules.finishedAwaitsBothSides ? { writable: false } : {}, function (err) {',
  ],
  [
    '_this2[kStream].destroy(null, function (err) {',
    `if (rules.finishedAwaitsBothSides) ${older('iterator')}.abandon(_this2[kStream], finished, resolve, reject)
    else _this2[kStream].destroy(null, function (err) {`,
  ],
];

const pipeline3: Patch[] = [
  ['return stream.destroy();', 'return stream.destroy(rules.pipelinePassesErrorOn ? err : undefined);'],
  [
    'if (err) destroys.forEach(call);',
    'if (err) for (const destroy of destroys) destroy(rules.pipelinePassesErrorOn ? err : undefined);',
  ],
];

const writable4: Patch[] = [
  hook('stream', '_final', 'onFinish'),
  [
    'state.finalCalled = true\n      callFinal(stream, state)',
    `state.finalCalled = true
    if (rules.finalTakesTick) ${older('writable')}.queueFinal(stream, state, errorOrDestroy, finishMaybe)
    else callFinal(stream, state)`,
  ],
  [
    'state[kOnFinished].push(cb)',
    `if (rules.finalTakesTick) ${older('writable')}.awaitFinish(this, cb)\n else state[kOnFinished].push(cb)`,
  ],
  ['if (ret instanceof Error) {', 'if (ret instanceof Error && !rules.finalTakesTick) {'],
  ['state.ending &&\n    !state.destroyed &&', 'state.ending && (!state.destroyed || rules.destroyedStreamsFinish) &&'],
  [
    '!state.errorEmitted &&\n    !state.closeEmitted',
    '(rules.finalTakesTick || (!state.errorEmitted && !state.closeEmitted))',
  ],
  [
    'if (needFinish(state)) {\n              finish(stream, state)',
    'if (rules.destroyedStreamsFinish || needFinish(state)) {\n finish(stream, state)',
  ],
  [
    '} else if (needFinish(state)) {\n        state.pendingcb++',
    '} else if (rules.finalTakesTick || needFinish(state)) { state.pendingcb++',
  ],
  ['state.finished = true', 'if (rules.finalTakesTick && state.errorEmitted) return\n state.finished = true'],
  [
    '(_state$errored = state.errored) !== null',
    '!rules.destroyedStreamsFinish && (_state$errored = state.errored) !== null',
  ],
  [
    '(_state$errored2 = state.errored) !== null',
    '!rules.destroyedStreamsFinish && (_state$errored2 = state.errored) !== null',
  ],
];

const readable4: Patch[] = [
  [
    'state.destroyed || state.errored || !state.constructed',
    'state.destroyed || (state.errored && !rules.finalTakesTick) || !state.constructed',
  ],
  [
    'if (!state.destroyed && !state.errored && (',
    'if (!state.destroyed && (!state.errored || rules.finalTakesTick) && (',
  ],
  [
    'new ERR_STREAM_PUSH_AFTER_EOF())\n    } else if (state.destroyed || state.errored) {',
    'new ERR_STREAM_PUSH_AFTER_EOF())\n } else if (state.destroyed || (state.errored && !rules.finalTakesTick)) {',
  ],
  [
    'errorOrDestroy(this, err)\n    }\n    state.state &= ~kSync',
    'if (rules.earlyCloseIsNoError) throw err\n errorOrDestroy(this, err)\n }\n state.state &= ~kSync',
  ],
  [
    'ret !== null && !state.errorEmitted && !state.closeEmitted',
    'ret !== null && (rules.destroyedStreamsFinish || (!state.errorEmitted && !state.closeEmitted))',
  ],
  [
    'if (dest.writableNeedDrain === true) {\n    pause()',
    'if (dest.writableNeedDrain === true) {\n if (state.flowing || !rules.destroyedStreamsFinish) pause()',
  ],
  [
    'if (!state.errored && !state.closeEmitted &&',
    'if (!(rules.destroyedStreamsFinish ? state.errorEmitted : state.errored) && !state.closeEmitted &&',
  ],
  [
    ': createAsyncIterator(stream, options)',
    `: rules.earlyCloseIsNoError ? ${older('iterator')}.iterate(stream, options, destroyImpl.destroyer)
      : createAsyncIterator(stream, options)`,
  ],
  chooseFrom,
];

const transform4: Patch[] = [
  hook('this', '_transform', 'chunk'),
  hook('this', '_flush', '(er'),
  ['this.destroy(er)', "rules.transformsWaitForReader ? this.emit('error', er) : this.destroy(er)"],
  [
    'Transform.prototype._read = function () {',
    `if (rules.transformsWaitForReader) ${older('transform')}.transformOnDemand(Transform.prototype)
    else Transform.prototype._read = function () {`,
  ],
];

const destroy4: Patch[] = [
  hook('self', '_destroy', 'err'),
  ['if (!err && !isFinished(stream)) {', 'if (!err && !isFinished(stream) && !rules.earlyCloseIsNoError) {'],
  [
    "if (typeof stream._construct !== 'function') {",
    "if (typeof stream._construct !== 'function' || rules.finalTakesTick) {",
  ],
  // The one tick between the callback of `_construct` and the first read or write comes before or after its errors.
  [
    'process.nextTick(emitConstructNT, stream)',
    'rules.streamHooksMayBeAsync ? process.nextTick(emitConstructNT, stream) : emitConstructNT(stream)',
  ],
  [
    'stream._construct((err) => {',
    `if (rules.streamHooksMayBeAsync) ${older('hooks')}.withPromise(stream._construct).call(stream, onConstruct)
    else stream._construct((err) => {`,
  ],
];

const endOfStream4: Patch[] = [
  [
    'if (closed) {',
    `if (rules.earlyCloseIsNoError) {
      if (${older('pipeline')}.isOver(stream, readable, writable, willEmitClose)) process.nextTick(() => callback())
    } else if (closed) {`,
  ],
];

const pipeline4: Patch[] = [
  [
    'process.nextTick(callback, error, value)',
    'rules.pipelineCallsBackAtOnce ? callback(error, value) : process.nextTick(callback, error, value)',
  ],
  [
    'if (isNodeStream(stream)) {\n      if (end) {',
    `if (isNodeStream(stream) && rules.pipelineCallsBackAtOnce) {
      if (end) {
        finishCount++
        destroys.push(${older('pipeline')}.watch(stream, { reading, writing }, finish, eos, destroyImpl.destroyer))
      } else stream.on('error', finish)
    } else if (isNodeStream(stream)) {\n if (end) {`,
  ],
  [
    "if (typeof then === 'function') {",
    `if (typeof then === 'function' && rules.pipelineCallsBackAtOnce) {
      then.call(ret, (val) => { value = val; pt.end(val) }, (err) => pt.destroy(err))
    } else if (typeof then === 'function') {`,
  ],
  [
    'ret = pt\n',
    `ret = pt
    if (rules.pipelineCallsBackAtOnce) {
      finishCount++
      destroys.push(${older('pipeline')}.watch(pt, { reading: false, writing: true }, finish, eos, destroyImpl.destroyer))
      continue
    }\n`,
  ],
  [
    'if (isReadableNodeStream(ret)) {\n        finishCount += 2',
    `if (isReadableNodeStream(ret) && rules.pipelineCallsBackAtOnce) ${older('pipeline')}.connect(ret, stream, end)
    else if (isReadableNodeStream(ret)) {\n finishCount += 2`,
  ],
  [
    'async function pumpToNode(iterable, writable, finish, { end }) {',
    `async function pumpToNode(iterable, writable, finish, { end }) {
      if (rules.finalTakesTick) return void ${older('pipeline')}.pump(iterable, writable, finish)`,
  ],
];

/** By each file's path under node_modules. They apply after those of stream_patches.ts. */
export const olderStreamPatches: Record<string, Patch[]> = {
  'readable-stream-3/lib/_stream_writable.js': writable3,
  'readable-stream-3/lib/_stream_readable.js': readable3,
  'readable-stream-3/lib/internal/streams/end-of-stream.js': endOfStream3,
  'readable-stream-3/lib/internal/streams/async_iterator.js': iterator3,
  'readable-stream-3/lib/internal/streams/pipeline.js': pipeline3,
  'readable-stream/lib/internal/streams/writable.js': writable4,
  'readable-stream/lib/internal/streams/readable.js': readable4,
  'readable-stream/lib/internal/streams/transform.js': transform4,
  'readable-stream/lib/internal/streams/destroy.js': destroy4,
  'readable-stream/lib/internal/streams/end-of-stream.js': endOfStream4,
  'readable-stream/lib/internal/streams/pipeline.js': pipeline4,
};
