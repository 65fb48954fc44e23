// A page's and a worker's scripts, through the same compiler as Node's modules.
import { runScript } from 'native:compiler';
import { type Define, type Definition, loadGraph } from './graph.ts';

/** How a browser finds a module. Both throw what the page should see. */
export interface ScriptFetcher {
  resolve(specifier: string, base: string): string;
  read(url: string): { source: string; name: string };
}

/** `name` is what stacks and traces show: a path, where there is one. Returns the script's completion value. */
export function runClassicScript(source: string, name: string): unknown {
  return runScript(source, name);
}

function defineWith(fetcher: ScriptFetcher, url: string, { source, name } = fetcher.read(url)): Definition {
  const resolve = (specifier: string) => fetcher.resolve(specifier, url);
  return { name, source, resolve, meta: () => ({ url, resolve }) };
}

/**
 * Runs the module at `url` and what it imports, at once, and resolves with its namespace one job after its end.
 * `inline` is for a module whose source is already at hand.
 */
export async function runModuleScript(
  url: string,
  fetcher: ScriptFetcher,
  inline?: { source: string; name: string },
): Promise<unknown> {
  const define: Define = (wanted) => defineWith(fetcher, wanted, wanted === url ? inline : undefined);
  try {
    const { root } = loadGraph(url, define);
    await root.evaluate();
    return root.namespace;
  } catch (error) {
    throw require('./link_error.ts').claimRejection(error);
  }
}
