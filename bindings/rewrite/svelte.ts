// Compiles Svelte's files with the compiler that the project has installed.

interface Compiled {
  js: { code: string };
  css: { code: string } | null;
}

type Compile = (source: string, options: object) => Compiled;

let compiler: { compile: Compile; compileModule: Compile } | undefined;

/** The compiler is one CommonJS file. It times itself, and this realm has no clock. */
function load(compilerSource: string): NonNullable<typeof compiler> {
  const exports = {};
  new Function('exports', 'module', 'performance', compilerSource)(exports, { exports }, { now: () => 0 });
  return exports as NonNullable<typeof compiler>;
}

/** `{ js, css }` or `{ error }`, as JSON. `settings` is the value of NODE_ENV on a line, then the compiler's source. */
export function compileSvelte(source: string, filename: string, settings: string): string {
  const modeEnd = settings.indexOf('\n');
  compiler ??= load(settings.slice(modeEnd));
  const options = { filename, generate: 'client', dev: settings.slice(0, modeEnd) !== 'production' };
  try {
    const code = filename.endsWith('.ts') ? require('./typescript.ts').transpile(source, filename) : source;
    const { js, css } = (filename.endsWith('.svelte') ? compiler.compile : compiler.compileModule)(code, options);
    return JSON.stringify({ js: js.code, css: css?.code });
  } catch (error) {
    const { message, start } = error as Error & { start?: { line: number } };
    return JSON.stringify({ error: `${filename}:${start?.line ?? 1}: ${message}` });
  }
}
