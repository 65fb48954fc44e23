// http.Agent: hands sockets to requests, within its limits, and keeps idle ones for reuse.
import { conform } from 'native:surface';
import { callable } from '../callable.ts';
import { EventEmitter, initializeEmitter } from '../emitter.ts';
import { connect, type Socket } from '../net/socket.ts';
import type { ClientRequest } from './client_request.ts';
import type { HttpSocket } from './outgoing.ts';

export interface AgentOptions {
  keepAlive?: boolean;
  keepAliveMsecs?: number;
  maxSockets?: number;
  maxFreeSockets?: number;
  maxTotalSockets?: number;
  scheduling?: 'fifo' | 'lifo';
  timeout?: number;
  host?: string;
  port?: number | string;
  localAddress?: string;
  socketPath?: string;
}

/** Lists by the name of a destination. An empty list is removed. */
type ByName<Item> = Record<string, Item[]>;
type Connected = (error: Error | null, socket?: Socket) => void;

const optionsOf = new WeakMap<ClientRequest, AgentOptions>();

function add<Item>(lists: ByName<Item>, name: string, item: Item): void {
  lists[name] = [...(lists[name] ?? []), item];
}

function remove<Item>(lists: ByName<Item>, name: string, item: Item | undefined): Item | undefined {
  lists[name] = (lists[name] ?? []).filter((other) => other !== item);
  if (lists[name].length === 0) delete lists[name];
  return item;
}

function hasRoom(agent: Pool, name: string): boolean {
  const count = (agent.sockets[name]?.length ?? 0) + (agent.freeSockets[name]?.length ?? 0);
  return count < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;
}

function handOver(agent: Pool, request: ClientRequest, socket: Socket): void {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== agent.options.timeout) socket.setTimeout(request.timeout);
}

function open(agent: Pool, request: ClientRequest, options: AgentOptions): void {
  agent.createSocket(request, options, (error, socket) => {
    if (socket) handOver(agent, request, socket);
    else request.onSocket(undefined, error ?? undefined);
  });
}

/** A server's `Keep-Alive: timeout=N` says when it will close; the client gives up a second earlier. */
function idleTimeout(agent: Pool, socket: HttpSocket): number | undefined {
  const hint = /^timeout=(\d+)/.exec(`${(socket._httpMessage as ClientRequest).res?.headers['keep-alive']}`);
  if (!hint) return agent.options.timeout ?? 0;
  const limit = Number(hint[1]) * 1000 - 1000;
  return limit > 0 ? Math.min(limit, agent.options.timeout ?? 0) : undefined;
}

function destroyIdleSocket(this: Socket): void {
  this.destroy();
}

function onFree(agent: Pool, socket: HttpSocket, options: AgentOptions): void {
  const name = agent.getName(options);
  if (!socket.writable) return void socket.destroy();
  const waiting = remove(agent.requests, name, agent.requests[name]?.[0]);
  if (waiting) return handOver(agent, waiting, socket);

  const wanted = agent.keepAlive && socket._httpMessage?.shouldKeepAlive;
  const isFull = (agent.freeSockets[name]?.length ?? 0) >= agent.maxFreeSockets;
  if (!wanted || isFull || !agent.keepSocketAlive(socket)) return void socket.destroy();
  socket._httpMessage = null;
  remove(agent.sockets, name, socket);
  add(agent.freeSockets, name, socket);
  socket.once('error', destroyIdleSocket);
  // A request that waits for another destination may need this socket's place.
  if (Object.keys(agent.requests).length > 0 && agent.totalSocketCount >= agent.maxTotalSockets) socket.destroy();
}

function track(agent: Pool, socket: Socket, options: AgentOptions): void {
  const name = agent.getName(options);
  const listeners = {
    free: () => agent.emit('free', socket, options),
    timeout: () => agent.freeSockets[name]?.includes(socket) && socket.destroy(),
    close: forget,
    agentRemove: forget,
  };
  function forget(): void {
    for (const [event, listener] of Object.entries(listeners)) socket.off(event, listener);
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  }
  add(agent.sockets, name, socket);
  agent.totalSocketCount++;
  for (const [event, listener] of Object.entries(listeners)) socket.on(event, listener);
}

class Pool extends EventEmitter {
  declare options: AgentOptions;
  declare protocol: string;
  declare defaultPort: number;
  declare keepAlive: boolean;
  declare keepAliveMsecs: number;
  declare maxSockets: number;
  declare maxFreeSockets: number;
  declare maxTotalSockets: number;
  declare totalSocketCount: number;
  declare scheduling: 'fifo' | 'lifo';
  declare requests: ByName<ClientRequest>;
  declare sockets: ByName<Socket>;
  declare freeSockets: ByName<Socket>;

  getName({ host, port, localAddress, socketPath }: AgentOptions = {}): string {
    return `${host || 'localhost'}:${port || ''}:${localAddress ?? ''}${socketPath ? `:${socketPath}` : ''}`;
  }

  addRequest(request: ClientRequest, given: AgentOptions): void {
    const options = { ...given, ...this.options, path: given.socketPath };
    const name = this.getName(options);
    const usable = this.freeSockets[name]?.filter((socket) => !socket.destroyed);
    const idle = remove(this.freeSockets, name, usable?.at(this.scheduling === 'fifo' ? 0 : -1));
    if (idle) {
      this.reuseSocket(idle, request);
      add(this.sockets, name, idle);
      handOver(this, request, idle);
    } else if (hasRoom(this, name)) {
      open(this, request, options);
    } else {
      optionsOf.set(request, options);
      add(this.requests, name, request);
    }
  }

  /** An override may return its socket, or pass it to the callback. */
  createConnection(options: AgentOptions, _connected?: Connected): Socket | undefined {
    return connect(options);
  }

  createSocket(_request: ClientRequest, options: AgentOptions, callback: Connected): void {
    let answered = false;
    const connected: Connected = (error, socket) => {
      if (answered) return;
      answered = true;
      if (socket) track(this, socket, options);
      callback(error, socket);
    };
    const socket = this.createConnection(options, connected);
    if (socket) connected(null, socket);
  }

  removeSocket(socket: Socket, options: AgentOptions): void {
    const freed = this.getName(options);
    remove(this.sockets, freed, socket);
    remove(this.freeSockets, freed, socket);
    const name = [freed, ...Object.keys(this.requests)].find((other) => this.requests[other] && hasRoom(this, other));
    const waiting = name === undefined ? undefined : remove(this.requests, name, this.requests[name][0]);
    if (waiting) open(this, waiting, optionsOf.get(waiting) ?? options);
  }

  keepSocketAlive(socket: HttpSocket): boolean {
    const timeout = idleTimeout(this, socket);
    socket.setKeepAlive(true, this.keepAliveMsecs).unref();
    if (timeout !== undefined && socket.timeout !== timeout) socket.setTimeout(timeout);
    return timeout !== undefined;
  }

  reuseSocket(socket: Socket, request: ClientRequest): void {
    socket.off('error', destroyIdleSocket).ref();
    request.reusedSocket = true;
  }

  destroy(): void {
    for (const socket of [...Object.values(this.freeSockets), ...Object.values(this.sockets)].flat()) socket.destroy();
  }
}

export type Agent = Pool;
export const Agent = callable(Pool, 'Agent', (agent, given) => {
  const options: AgentOptions = { noDelay: true, ...given } as AgentOptions;
  initializeEmitter(agent);
  Object.assign(agent, {
    options,
    protocol: 'http:',
    defaultPort: 80,
    keepAlive: options.keepAlive ?? false,
    keepAliveMsecs: options.keepAliveMsecs ?? 1000,
    maxSockets: options.maxSockets || Number.POSITIVE_INFINITY,
    maxFreeSockets: options.maxFreeSockets || 256,
    maxTotalSockets: options.maxTotalSockets ?? Number.POSITIVE_INFINITY,
    totalSocketCount: 0,
    scheduling: options.scheduling ?? 'lifo',
    requests: Object.create(null),
    sockets: Object.create(null),
    freeSockets: Object.create(null),
  });
  agent.on('free', (socket, socketOptions) => onFree(agent, socket, socketOptions));
}) as new (
  options?: AgentOptions,
) => Agent;

conform(Agent, 'node:http.Agent');
