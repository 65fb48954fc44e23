// The connections that fetch keeps. Node's has a row of places for each origin, and takes the first that is free. A
// place is free again only in the check phase after its response, so a fetch that follows at once opens another.
import { setImmediate } from 'native:timers';
import { Agent } from './agent.ts';
import type { ClientRequest } from './client_request.ts';

interface Place {
  agent: Agent;
  isBusy: boolean;
}

const placesByOrigin = new Map<string, Place[]>();

/** With `closes`, the connection is not used again. */
export function withConnection(origin: string, closes: boolean, start: (agent: Agent) => ClientRequest): ClientRequest {
  const places = placesByOrigin.get(origin) ?? [];
  placesByOrigin.set(origin, places);
  const place = places.find(({ isBusy }) => !isBusy) ?? {
    agent: new Agent({ keepAlive: true, timeout: 4000 }),
    isBusy: false,
  };
  if (!places.includes(place)) places.push(place);
  const request = start(place.agent);
  place.isBusy = true;
  return request.once('close', () => {
    if (closes) place.agent.destroy();
    setImmediate(() => {
      place.isBusy = false;
    });
  });
}
