// Lowers `using` and `await using`, which QuickJS lacks, to a try statement around the rest of their block.
import type { AnyNode, VariableDeclaration } from 'acorn';
import { type Pass, type Rewriting, RUNTIME } from '../rewriting.ts';
import { awaitSpelling } from './awaits.ts';

function isUsing(node: AnyNode): node is VariableDeclaration {
  return node.type === 'VariableDeclaration' && node.kind.endsWith('using');
}

function lowerDeclaration({ start, kind, declarations }: VariableDeclaration, rewriting: Rewriting): void {
  rewriting.replace(start, declarations[0].start, 'const ');
  for (const { init } of declarations) {
    if (init) rewriting.wrap(init, kind === 'using' ? '__scope.use(' : '__scope.useAsync(', ')');
  }
}

function disposal(isAsync: boolean, rewriting: Rewriting): string {
  if (!isAsync) return '__scope.disposeSync();';
  const [before, after] = awaitSpelling(rewriting);
  return `while (__scope.disposeSync()) try { ${before}__scope.disposeNext()${after}; } catch (__error) { __scope.fail(__error); }`;
}

export const lowerUsing: Pass = (node, rewriting) => {
  if (node.type !== 'BlockStatement' && node.type !== 'StaticBlock' && node.type !== 'Program') return;
  // Directives, imports and exports cannot stand in a try block.
  const fixed = node.body.findLastIndex(
    (statement) => 'directive' in statement || /^(Import|Export)/.test(statement.type),
  );
  const statements: AnyNode[] = node.body.slice(fixed + 1);
  const declarations = statements.filter(isUsing);
  if (declarations.length === 0) return;
  for (const declaration of declarations) lowerDeclaration(declaration, rewriting);

  // The await belongs to this block, which the walk has already left.
  rewriting.ancestors.push(node);
  const dispose = disposal(
    declarations.some(({ kind }) => kind === 'await using'),
    rewriting,
  );
  rewriting.ancestors.pop();
  rewriting.wrap(
    { start: statements[0].start, end: statements[statements.length - 1].end },
    `; const __scope = ${RUNTIME}.disposalScope(); try { `,
    ` } catch (__error) { __scope.fail(__error); } finally { ${dispose} __scope.throwAny(); }`,
  );
};
