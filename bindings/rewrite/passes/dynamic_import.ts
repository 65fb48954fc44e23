// Sends `import()` to the host's loader. QuickJS's own settles too early and knows nothing of Node's resolution.
import { type Pass, RUNTIME } from '../rewriting.ts';

export const routeDynamicImports: Pass = (node, rewriting) => {
  if (node.type !== 'ImportExpression') return;
  const importer = `${RUNTIME}.importer(${JSON.stringify(rewriting.fileName)})`;
  rewriting.replace(node.start, node.start + 'import'.length, importer);
};
