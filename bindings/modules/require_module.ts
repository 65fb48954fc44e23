// `require` of an ES module.
import { define } from './definitions.ts';
import { loadError, urlOfPath } from './files.ts';
import { loadGraph } from './graph.ts';

/** The same namespace with `__esModule`, by which transpiled code knows to look for a default export. */
function markedNamespace(url: string): unknown {
  const name = `${url}#required`;
  const source = "export * from 'it'; export { default } from 'it'; export const __esModule = true;";
  const { root } = loadGraph(name, () => ({ name, source, resolve: () => url, meta: () => ({}) }));
  root.evaluateNow();
  return root.namespace;
}

export function requireModule(path: string): unknown {
  const url = urlOfPath(path);
  const { root } = loadGraph(url, define);
  if (root.awaitsAtTopLevel()) {
    const message = `require() cannot be used on an ESM graph with top-level await. Use import() instead for ${path}`;
    throw loadError('ERR_REQUIRE_ASYNC_MODULE', message);
  }
  if (root.reachable().some(({ isRunning }) => isRunning)) {
    throw loadError('ERR_REQUIRE_CYCLE_MODULE', `Cannot require() ES Module ${path} in a cycle.`);
  }
  root.evaluateNow();
  const { namespace } = root;
  if ('module.exports' in namespace) return namespace['module.exports'];
  return 'default' in namespace && !('__esModule' in namespace) ? markedNamespace(url) : namespace;
}
