// The one place where a source is rewritten. `needed_passes.cpp` decides, without a parser, which passes a source needs,
// and `needed_words.cpp` what each must see of it: the rest is cut, as excerpt.hpp describes.
import { type AnyNode, parse } from 'acorn';
import { carryAsyncContext } from './passes/async_context.ts';
import { lowerAsyncGenerators } from './passes/async_generators.ts';
import { skipCountingLoops } from './passes/counting_loops.ts';
import { routeDynamicImports } from './passes/dynamic_import.ts';
import { lowerForAwait } from './passes/for_await.ts';
import { probeAwaits, probeEntries } from './passes/probes.ts';
import { lowerUsing } from './passes/using.ts';
import { hoistYieldFromLoopHeads } from './passes/yield_in_loop_head.ts';
import { type Pass, Rewriting } from './rewriting.ts';

export type SourceKind = 'script' | 'commonjs' | 'module';

/** On one node, the passes run in this order: the text of a later one goes around that of an earlier one. */
const passes = {
  dynamicImport: routeDynamicImports,
  countingLoops: skipCountingLoops,
  forAwait: lowerForAwait,
  using: lowerUsing,
  yieldInLoopHead: hoistYieldFromLoopHeads,
  asyncGenerators: lowerAsyncGenerators,
  entryProbes: probeEntries,
  awaitProbes: probeAwaits,
  asyncContext: carryAsyncContext,
} satisfies Record<string, Pass>;

export type PassName = keyof typeof passes;

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value;
}

function visit(node: AnyNode, chosen: Pass[], rewriting: Rewriting): void {
  rewriting.ancestors.push(node);
  for (const child of Object.values(node)) {
    if (Array.isArray(child)) {
      for (const item of child) if (item !== null) visit(item, chosen, rewriting);
    } else if (isNode(child)) {
      visit(child, chosen, rewriting);
    }
  }
  rewriting.ancestors.pop();
  for (const pass of chosen) pass(node, rewriting);
}

/** The engine reports every syntax error, so that they are all alike. */
function tryToParse(source: string, sourceType: SourceKind): AnyNode | undefined {
  try {
    // An excerpt may use a private name and lack its declaration.
    return parse(source, { ecmaVersion: 'latest', sourceType, preserveParens: true, checkPrivateFields: false });
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Undefined if the source does not parse. */
export function rewrite(
  source: string,
  kind: SourceKind,
  fileName: string,
  names: readonly PassName[],
): string | undefined {
  const program = tryToParse(source, kind);
  if (!program) return undefined;
  const chosen = Object.entries(passes).flatMap(([name, pass]) => (names.includes(name as PassName) ? [pass] : []));
  const rewriting = new Rewriting(source, fileName, names);
  visit(program, chosen, rewriting);
  return rewriting.toString();
}

/** Undefined if the source does not parse. */
export function awaitsAtTopLevel(source: string): boolean | undefined {
  const program = tryToParse(source, 'module');
  if (!program) return undefined;
  let found = false;
  const look: Pass = (node, { enclosingFunction }) => {
    if (node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)) found ||= !enclosingFunction;
  };
  visit(program, [look], new Rewriting(source, '', []));
  return found;
}
