// hosts: node10 node18 node browser
// Every kind of iterable meets every way of consuming it. Each line gives the job in which each event happens.
let job = 0;
let events = [];
const note = (event) => { events.push(event + '@' + job); };
const later = (value) => Promise.resolve().then().then(() => value);
const thenable = (value) => ({ then: (resolve) => resolve(value) });

function handMade(symbol, wrap, methods) {
  let count = 0;
  const iterator = { next: () => wrap({ value: count, done: ++count > 2 }) };
  for (const name of methods) iterator[name] = (value) => { note(name); return wrap({ value, done: true }); };
  return { [symbol]: () => iterator };
}

const sources = {
  array: () => [1, Promise.resolve(2)],
  syncGenerator: function* () { try { yield later(1); yield thenable(2); } finally { note('finally'); } },
  syncRejecting: function* () { try { yield Promise.reject('no'); } finally { note('finally'); } },
  syncThrowing: function* () { yield 1; throw 'no'; },
  syncBare: () => handMade(Symbol.iterator, (result) => result, []),
  syncFull: () => handMade(Symbol.iterator, (result) => result, ['return', 'throw']),
  asyncBare: () => handMade(Symbol.asyncIterator, (result) => Promise.resolve(result), []),
  asyncClosable: () => handMade(Symbol.asyncIterator, later, ['return']),
  asyncFull: () => handMade(Symbol.asyncIterator, thenable, ['return', 'throw']),
  asyncPlainResults: () => handMade(Symbol.asyncIterator, (result) => result, ['return']),
  empty: async function* () {},
  bareReturn: async function* () { yield 1; return; },
  returnValue: async function* () { yield 1; return 2; },
  returnUndefined: async function* () { return undefined; },
  returnPromise: async function* () { yield Promise.resolve(1); return Promise.resolve(2); },
  awaiting: async function* () { await 0; yield thenable(1); await later(); note('end'); },
  throwing: async function* () { yield 1; throw 'no'; },
  rejecting: async function* () { try { yield Promise.reject('no'); } catch (error) { note('caught'); yield 2; } },
  awaitInFinally: async function* () { try { yield 1; yield 2; } finally { await later(); note('finally'); } },
  yieldInFinally: async function* () { try { yield 1; } finally { yield 'last'; note('finally'); } },
  returnInTry: async function* () { try { return Promise.reject('no'); } catch (error) { note('caught'); } },
};

async function* delegating(source) { note('result ' + (yield* source)); }
async function* looping(source) { for await (const value of source) yield value; }

const settle = (promise) => promise.then(({ done }) => note(done ? 'done' : 'value'), () => note('rejected'));
const request = (iterator, name) => settle(iterator[name](name === 'return' ? Promise.resolve('r') : 'x'));
const atOnce = (...names) => (iterator) => { for (const name of names) request(iterator, name); };
const inTurn = (...names) => (iterator) => names.reduce((last, name) => last.then(() => request(iterator, name)), later());
const drivers = {
  queued: atOnce('next', 'next', 'next', 'next'),
  queuedReturn: atOnce('next', 'return', 'next'),
  queuedThrow: atOnce('next', 'throw', 'next'),
  returnFirst: atOnce('return', 'next', 'return'),
  throwFirst: atOnce('throw', 'next'),
  stepped: inTurn('next', 'next', 'next', 'next', 'return'),
  steppedReturn: inTurn('next', 'return', 'next'),
  steppedThrow: inTurn('next', 'throw', 'next'),
};

const consumers = {
  async whole(source) { for await (const value of source) note('value'); },
  async broken(source) { for await (const value of source) break; },
  async returning(source) { for await (const value of source) return value; },
  async thrown(source) { for await (const value of source) throw 'body'; },
  async labelled(source) { outer: for (const turn of [1]) for await (const value of source) continue outer; },
};

const probes = [];
for (const [name, source] of Object.entries(sources)) {
  for (const [how, consume] of Object.entries(consumers)) {
    probes.push([`${name} ${how}`, () => consume(source()).then(() => note('left'), () => note('failed'))]);
  }
  for (const [how, drive] of Object.entries(drivers)) {
    if (source[Symbol.toStringTag] === 'AsyncGeneratorFunction') probes.push([`${name} ${how}`, () => drive(source())]);
    if (/First/.test(how)) continue;
    probes.push([`${name} delegated ${how}`, () => drive(delegating(source()))]);
    if (/queued/.test(how)) probes.push([`${name} looped ${how}`, () => drive(looping(source()))]);
  }
}

function measure(index) {
  if (index === probes.length) return;
  const [label, probe] = probes[index];
  const count = () => {
    if (++job < 70) return void Promise.resolve().then(count);
    console.log(label + ': ' + events.join(' '));
    measure(index + 1);
  };
  job = 0;
  events = [];
  Promise.resolve().then(count);
  probe();
}
measure(0);
