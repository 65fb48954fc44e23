// There is no TLS. HTTP clients make an https agent as they load, so one can be made, but it cannot connect.
import { defineLazy } from '../../common/properties.ts';
import { unsupported } from '../../common/unsupported.ts';

function makeAgentClass(): unknown {
  const { Agent: PlainAgent } = require('../http/agent.ts') as typeof import('../http/agent.ts');
  return class Agent extends PlainAgent {
    override protocol = 'https:';
    override defaultPort = 443;

    override createConnection(): never {
      throw unsupported('https');
    }
  };
}

const https = {} as { Agent: new () => object };
defineLazy(https, { Agent: makeAgentClass, globalAgent: () => new https.Agent() });

export default https;
