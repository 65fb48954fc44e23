// esbuild's CommonJS wraps each export in two getters, set up by helpers that every module carries. QuickJS pays for
// that on each load and each call, so constant exports become plain properties and the helpers go.

import { type Expression, type Node, type ObjectExpression, type Program, type Property, parse } from 'acorn';
import MagicString from 'magic-string';

type Statement = Program['body'][number];

/** What `import x, { y }` sees of a module, without copying its properties. */
const toEsm = `var __toESM = (m) => ('default' in m ? m : { __proto__: m, default: m });`;

function declaredNames(statement: Statement): string[] {
  if (statement.type === 'FunctionDeclaration' || statement.type === 'ClassDeclaration') return [statement.id.name];
  if (statement.type !== 'VariableDeclaration') return [];
  return statement.declarations.flatMap(({ id }) => (id.type === 'Identifier' ? [id.name] : []));
}

/** The `{ name: () => local }` of `__export(…)`. */
function exportTable(statement: Statement): ObjectExpression | undefined {
  if (statement.type !== 'ExpressionStatement' || statement.expression.type !== 'CallExpression') return undefined;
  const { callee, arguments: args } = statement.expression;
  return callee.type === 'Identifier' && callee.name === '__export' ? (args[1] as ObjectExpression) : undefined;
}

function isConstant(declaration: Statement, name: string): boolean {
  if (declaration.type !== 'VariableDeclaration') return true;
  return declaration.kind === 'const' || name.endsWith('_default');
}

export function leanExports(code: string): string {
  const { body } = parse(code, { ecmaVersion: 'latest' });
  const edited = new MagicString(code);
  const text = (node: Node) => code.slice(node.start, node.end);
  const declarations = new Map(body.flatMap((statement) => declaredNames(statement).map((name) => [name, statement])));

  /** Returns what must run before the module's imports do, since they may import it in turn. */
  function define({ key, value }: Property): string {
    const name = JSON.stringify(key.type === 'Identifier' ? key.name : (key as { value: unknown }).value);
    const local = text((value as { body: Expression }).body);
    const declaration = declarations.get(local);
    if (!declaration || !isConstant(declaration, local)) {
      return `Object.defineProperty(exports, ${name}, { get: () => ${local}, enumerable: true });`;
    }
    const assignment = `exports[${name}] = ${local};`.replace(/^exports\["([\w$]+)"\]/, 'exports.$1');
    if (declaration.type === 'FunctionDeclaration') return assignment;
    edited.appendLeft(declaration.end, ` ${assignment}`);
    return '';
  }

  const helpers: Statement[] = [];
  for (const statement of body) {
    const table = exportTable(statement);
    const start = code.slice(statement.start, statement.start + 200);
    const replace = (replacement: string) => edited.update(statement.start, statement.end, replacement || ';');
    if (table) replace((table.properties as Property[]).map(define).join(''));
    else if (start.startsWith('module.exports = __toCommonJS(')) replace('');
    else if (/^var \w+_exports = \{\};/.test(start)) replace(text(statement).replace('{}', 'exports'));
    else if (start.startsWith('var __toESM = ')) replace(toEsm);
    else if (start.startsWith('var __')) helpers.push(statement);
  }

  // A helper uses only those above it.
  for (const helper of helpers.reverse()) {
    const uses = edited.toString().match(new RegExp(`\\b${declaredNames(helper)[0]}\\b`, 'g'));
    if (uses?.length === 1) edited.remove(helper.start, helper.end + 1);
  }
  return edited.toString();
}
