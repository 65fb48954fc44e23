// Finds the line that the user wrote, behind whatever a runner or a loader compiled.

import Module from 'node:module';
import { dirname, normalize, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { existsSync, type Internal, readFileSync, wrap, wrapClass } from './originals.ts';

export interface SourceLine {
  file: string;
  line: number;
  text: string;
  /** The titles of the suites and the test around it, or nothing outside a test. */
  test: string[];
  inLoop: boolean;
}

const MAP_COMMENT = '//# sourceMappingURL=';
const TEST_HEAD =
  /(?:^|[\s;({>]|\bt\.)(?:(describe|suite|context)|it|test|specify)(?:\.\w+)*(?:\(.*\))?\(\s*(?:(['"`])(.*?)(?<!\\)\2|$)/;
const LOOP_HEAD = /\b(while|for)\s*\(|\bdo\s*\{/;

function toPath(name: string): string {
  // A long path on Windows begins with `\\?\`, which is no query.
  if (!name.startsWith('file://')) return normalize(name.replace(/(?<!^\\\\)\?.*/, ''));
  try {
    return fileURLToPath(name);
  } catch {
    // A source map that was made on another system names a file that this one cannot have.
    return name;
  }
}

function remembering<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

const compiled = new Map<string, string>();
const linesOf = remembering((file) => textOf(file).split(/\r\n|[\n\r\u2028\u2029]/));

const mapOf = remembering((name) => {
  const file = toPath(name);
  try {
    const code = compiled.get(name) ?? textOf(file);
    const comment = code.lastIndexOf(MAP_COMMENT);
    if (comment < 0) return { map: Module.findSourceMap(name), folder: dirname(file) };
    const url = code.slice(comment + MAP_COMMENT.length).split(/\s/, 1)[0];
    const inline = url.startsWith('data:');
    const mapFile = inline ? file : fileURLToPath(new URL(url, pathToFileURL(file)));
    const payload = JSON.parse(inline ? Buffer.from(url.split(',')[1], 'base64').toString() : textOf(mapFile));
    return { map: new Module.SourceMap(payload), folder: resolve(dirname(mapFile), payload.sourceRoot ?? '') };
  } catch {
    return { map: undefined, folder: '' };
  }
});

/**
 * The line itself and the heads of the blocks around it, innermost first. It goes by indentation, so that it needs no
 * parser for each language and no hook in each runner.
 */
function headsAround(lines: string[], index: number): number[] {
  const heads: number[] = [];
  for (let depth = Infinity; index >= 0 && depth > 0; index--) {
    const indent = (lines[index] ?? '').replace('\uFEFF', '').search(/\S/);
    if (indent < 0 || indent >= depth) continue;
    heads.push(index);
    depth = indent;
  }
  return heads;
}

function testAround(lines: string[], heads: number[]): string[] {
  const titles: string[] = [];
  let inTest = false;
  for (const index of heads) {
    // The body of `test.each([...])('title', ...)` opens on a line that starts with a bracket.
    const [, suite, , title] = lines[index].replace(/^\s*[\]`]\)?(?=\()/, 'test').match(TEST_HEAD) ?? [];
    if (title !== undefined || /\b(it|test)(\.\w+)*\($/.test(lines[index].trimEnd())) {
      titles.unshift(title ?? lines[index + 1].trim().replace(/^['"`]|['"`],$/g, ''));
      inTest ||= !suite;
    }
  }
  return inTest ? titles : [];
}

const lineAt = remembering((position): SourceLine => {
  const [name, generatedLine, column] = position.split('\0');
  const { map, folder } = mapOf(name);
  const entry: Internal = map?.findEntry(Number(generatedLine) - 1, Number(column) - 1);
  const source = entry?.originalSource && resolve(folder, toPath(entry.originalSource));
  const file = source && existsSync(source) ? source : toPath(name);
  const line = source ? entry.originalLine + 1 : Number(generatedLine);
  const lines = linesOf(file);
  const heads = headsAround(lines, line - 1);
  const inLoop = heads.some((index) => LOOP_HEAD.test(lines[index]));
  return { file, line, text: lines[line - 1]?.trim().slice(0, 200) ?? '', test: testAround(lines, heads), inLoop };
});

export const originalLine = (frame: NodeJS.CallSite) =>
  lineAt(`${frame.getFileName()}\0${frame.getLineNumber()}\0${frame.getColumnNumber()}`);

/** Keeps the user's compiled code, whose source map is in no file. */
export function watchCompilers(isUsers: (name: string) => boolean) {
  const keep = (code: unknown, options: Internal): undefined => {
    const name = options?.filename ?? options?.identifier ?? options;
    if (typeof name === 'string' && typeof code === 'string' && isUsers(name)) compiled.set(name, code);
  };
  const keeping = (optionsAt: number) => (call: () => unknown, args: unknown[]) => {
    keep(args[0], args[optionsAt]);
    return call();
  };
  wrap(Module.prototype, '_compile', keeping(1));
  wrap(vm, 'runInThisContext', keeping(1));
  wrap(vm, 'compileFunction', keeping(2));
  for (const name of ['Script', 'SourceTextModule'] as const) {
    if (vm[name]) vm[name] = wrapClass(vm[name], ([code, options]) => keep(code, options));
  }
}
