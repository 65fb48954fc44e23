import { defineLazy } from '../../common/properties.ts';
import type { Agent } from '../http/agent.ts';
import { validateHeaderName, validateHeaderValue } from '../http/fields.ts';

const client = () => require('../http/client_request.ts') as typeof import('../http/client_request.ts');
const server = () => require('../http/server.ts') as typeof import('../http/server.ts');
const responses = () => require('../http/server_response.ts') as typeof import('../http/server_response.ts');
const parser = () => require('../http/parser.ts') as typeof import('../http/parser.ts');

// Not arrow functions, since scripts call them with `new`.
function createServer(...args: unknown[]) {
  return new (server().Server)(...args);
}

function request(...args: unknown[]) {
  return new (client().ClientRequest)(...args);
}

function get(...args: unknown[]) {
  return request(...args).end();
}

const http = {
  createServer,
  request,
  get,
  validateHeaderName,
  validateHeaderValue,
  get globalAgent(): Agent {
    return client().defaults.agent;
  },
  set globalAgent(agent: Agent) {
    client().defaults.agent = agent;
  },
};

defineLazy(http, {
  Agent: () => require('../http/agent.ts').Agent,
  ClientRequest: () => client().ClientRequest,
  IncomingMessage: () => require('../http/incoming.ts').IncomingMessage,
  OutgoingMessage: () => require('../http/outgoing.ts').OutgoingMessage,
  Server: () => server().Server,
  ServerResponse: () => responses().ServerResponse,
  STATUS_CODES: () => responses().statusCodes,
  METHODS: () => parser().methods.toSorted(),
  maxHeaderSize: () => parser().maxHeaderSize,
});

export default http;
