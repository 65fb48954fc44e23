// The page as the program carries it: for `--html`, and for `phaseloop play`, whose server is its engine.

import { startPage } from './start.tsx';

async function askServer(route: string, body: string, signal: AbortSignal): Promise<string> {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body, signal };
  const response = await fetch(`/${route}${location.search}`, request).catch((cause) => {
    throw new Error('The server does not answer. Is phaseloop play still running?', { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

startPage(askServer, { isLocal: true });
