// Sees every timer, request and handle that Node makes, and each callback that the loop makes for one.

import { AsyncResource, createHook, executionAsyncResource } from 'node:async_hooks';
import { promiseHooks } from 'node:v8';
import { MessagePort } from 'node:worker_threads';
import { watchWorker } from './children.ts';
import { isOwnWork, stall } from './delays.ts';
import { watchFileRequest } from './files.ts';
import { callerIn, callStack } from './frames.ts';
import { type Internal, wrap } from './originals.ts';
import { type ResultKind, watchResult, watchZlib } from './requests.ts';
import { watchHttpParser, watchSocket } from './sockets.ts';
import { noteTimerChanges, watchImmediate, watchTimer } from './timers.ts';
import { currentSite, enter, finish, type Origin, onCallback, running, type Site, Work } from './work.ts';

const DNS_LOOKUP = { what: 'DNS lookup', callback: 'oncomplete', usesPool: true };
const CONNECTION = { what: 'connection', callback: 'oncomplete' };
const CRYPTO_REQUEST = { what: 'crypto request', callback: 'ondone', usesPool: true };
const RESULTS: Record<string, ResultKind> = {
  GETADDRINFOREQWRAP: DNS_LOOKUP,
  GETNAMEINFOREQWRAP: DNS_LOOKUP,
  QUERYWRAP: { what: 'DNS query', callback: 'oncomplete' },
  TCPCONNECTWRAP: CONNECTION,
  PIPECONNECTWRAP: CONNECTION,
  PROCESSWRAP: { what: "child process's exit", callback: 'onexit' },
};
const SOCKETS: Record<string, string> = { TCPWRAP: "socket's data", TLSWRAP: "socket's data", PIPEWRAP: "pipe's data" };
/** These cannot be held back, but the thread can stall at their callbacks. */
const EVENTS: Record<string, string> = {
  FSEVENTWRAP: 'fs.watch event',
  STATWATCHER: 'fs.watchFile event',
  MESSAGEPORT: 'message',
  UDPWRAP: 'datagram',
};
/** These call back within another callback, or never. */
const NESTED = new Set(['PROMISE', 'HTTPCLIENTREQUEST', 'TTYWRAP']);

const servers = new Map<number, Site>();

function watchEvents(resource: object, what: string, site: Site) {
  const work = new Work('callback', what, site);
  onCallback.set(resource, () => {
    stall(work.planned('c'));
    finish(work);
    watchEvents(resource, what, site);
  });
}

function watchTick(tick: object) {
  const origin = running.stale ? currentSite() : running.origin;
  onCallback.set(tick, () => {
    if (!origin) return;
    running.origin = origin;
    running.stale = false;
  });
}

function watchOther(id: number, type: string, trigger: number, resource: object) {
  const frames = callStack();
  // An accepted connection belongs to its server, whatever ran last.
  const site = (type in SOCKETS && !callerIn(frames) && servers.get(trigger)) || currentSite(frames);
  const { work } = running;
  onCallback.set(resource, () => enter(site, site && work));
  if (type === 'WORKER') watchWorker(site);
  if (!site) return;

  if (type in RESULTS) watchResult(resource, site, RESULTS[type]);
  else if (type.endsWith('REQUEST')) watchResult(resource, site, CRYPTO_REQUEST);
  else if (type in SOCKETS) watchSocket(resource, SOCKETS[type], site);
  else if (type in EVENTS) watchEvents(resource, EVENTS[type], site);
  else if (type === 'ZLIB') watchZlib(resource, site);
  else if (type.endsWith('SERVERWRAP')) {
    servers.set(id, site);
    stall(new Work('start', 'start of the server', site).planned('c'));
  }
}

function init(id: number, type: string, trigger: number, resource: object) {
  if (isOwnWork || NESTED.has(type) || resource instanceof AsyncResource) return;
  if (type === 'TickObject') watchTick(resource);
  else if (type === 'Timeout') watchTimer(resource);
  else if (type === 'Immediate') watchImmediate(resource);
  else if (type.startsWith('FSREQ')) watchFileRequest(resource);
  else if (type === 'HTTPINCOMINGMESSAGE') watchHttpParser(resource);
  else watchOther(id, type, trigger, resource);
}

/** `threadOrigin` is that of the ports which Node opened before the preload ran. */
export function watchResources(threadOrigin: Origin | undefined) {
  const before = () => {
    const resource: Internal = executionAsyncResource();
    const action = onCallback.get(resource);
    if (action) {
      if (!('callback' in resource && 'args' in resource)) noteTimerChanges();
      action();
    } else if (resource instanceof MessagePort) {
      if (!threadOrigin) return enter(undefined);
      watchEvents(resource, 'message to the worker', threadOrigin);
      onCallback.get(resource)?.();
    } else if (resource.constructor?.name?.startsWith('Test')) {
      // node:test begins a test or a hook.
      running.stale = true;
    }
  };
  // Hooks on promises would slow the program down, and show in what it prints.
  const { createHook: hookPromises } = promiseHooks;
  promiseHooks.createHook = () => () => {};
  createHook({ init, before }).enable();
  promiseHooks.createHook = hookPromises;

  // Its caller is no longer on the stack when `fetch` opens a socket.
  wrap(globalThis, 'fetch', (call) => {
    currentSite();
    return call();
  });
}
