// File requests, seen at the binding under `node:fs`, which no test mocks and every stream and library goes through.

import { hold, holdResult, isOwnWork } from './delays.ts';
import { callerIn, callStack } from './frames.ts';
import { type Internal, wrap } from './originals.ts';
import { isPoolFull, Turn } from './pool.ts';
import { deferCallback } from './requests.ts';
import { currentSite, type Delay, enter, finish, onCallback, Work } from './work.ts';

/** These only look, so it also matters how old the answer is when it arrives. */
const QUERIES = new Set(['stat', 'lstat', 'access', 'readdir', 'readlink', 'realpath']);
const TAKES_DESCRIPTOR = /^(f|close$|read(Buffers)?$|write)/;

/** What is to happen when the file call now being made is answered. */
let onAnswer: (() => void) | undefined;
/** The calls that the script has made, and Node has not yet been given. */
const unstarted = new Set<() => unknown>();

export function watchFileRequest(resource: object) {
  onCallback.set(resource, onAnswer ?? (() => enter(undefined)));
}

/** "fs.readFile (open)", where one call makes several requests. */
function describeFileCall(operation: string, frames: NodeJS.CallSite[]): string {
  const caller = callerIn(frames);
  const api = frames
    .slice(0, caller && frames.indexOf(caller))
    .findLast((frame) => /^node:(fs|internal\/fs\/promises)$/.test(frame.getFileName() ?? ''))
    ?.getFunctionName();
  return api && /^(readFile|writeFile|appendFile)$/.test(api) ? `fs.${api} (${operation})` : `fs.${operation}`;
}

/** Under --pending-deprecation, asking for it would print a warning. */
function fileBinding(): Internal {
  const own = Object.getOwnPropertyDescriptor(process, 'noDeprecation');
  Reflect.set(process, 'noDeprecation', true);
  const binding = (process as Internal).binding('fs');
  if (own) Object.defineProperty(process, 'noDeprecation', own);
  else Reflect.deleteProperty(process, 'noDeprecation');
  return binding;
}

/** `request` holds the callback. Without it, `call` gives a promise. */
function steer(work: Work, call: () => Internal, request: Internal): unknown {
  const [lateStart, lateResult] = [work.planned('h'), work.planned('r')];
  const turn = new Turn(Boolean(lateStart ?? lateResult));
  const arrive = () => {
    turn.end();
    finish(work);
  };
  const isResultHeld = lateResult && !lateStart;
  const held = (deliver: (value?: unknown) => void) => (value?: unknown) =>
    holdResult(lateResult as Delay, () => {
      arrive();
      deliver(value);
    });
  if (request && isResultHeld) deferCallback(request, 'oncomplete', (callBack) => held(callBack)());

  const start = () => {
    onAnswer = isResultHeld ? () => finish(work) : arrive;
    try {
      if (request) watchFileRequest(request);
      const answer = call();
      if (request || !isResultHeld) return answer;
      return new Promise((resolve, reject) => answer.then(held(resolve), held(reject)));
    } catch (error) {
      turn.end();
      throw error;
    } finally {
      onAnswer = undefined;
    }
  };
  if (!lateStart && !turn.hasToWait) return start();

  const startLater = (action: () => void) => {
    unstarted.add(action);
    const act = () => void (unstarted.delete(action) && action());
    turn.whenBegun(() => (lateStart ? hold(lateStart, act) : act()));
  };
  return request ? startLater(start) : new Promise((resolve) => startLater(() => resolve(start())));
}

export function watchFiles() {
  const binding = fileBinding();
  // The thread pool finishes what it has been given before the process exits.
  wrap(process, 'reallyExit', (call) => {
    for (const start of unstarted) start();
    return call();
  });
  const { FSReqCallback, FileHandle, kUsePromises } = binding;
  for (const name of Object.keys(binding).filter((name) => /^[a-z]/.test(name))) {
    const operation = name.replace(/FileHandle|Buffers?|String/, '');
    const takesDescriptor = TAKES_DESCRIPTOR.test(name);
    wrap(binding, name, (call, args) => {
      const request = args.find((arg) => arg === kUsePromises || arg instanceof FSReqCallback);
      if (!request || isOwnWork) return call();
      // Node throws for a bad descriptor, and that cannot be put off.
      if (takesDescriptor && !(typeof args[0] === 'number' && args[0] === (args[0] & 0x7fffffff))) return call();
      const frames = callStack();
      const site = currentSite(frames);
      if (!site) return call();
      const work = new Work(QUERIES.has(name) ? 'query' : 'request', describeFileCall(operation, frames), site);
      return steer(work, call, request === kUsePromises ? undefined : request);
    });
  }
  // It is no place, but it may not overtake one either.
  wrap(FileHandle.prototype, 'close', (call) => {
    if (!isPoolFull()) return call();
    const turn = new Turn(false);
    return new Promise((resolve) => turn.whenBegun(() => resolve(call()))).finally(turn.end);
  });
}
