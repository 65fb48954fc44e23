// An error's `stack` as V8 has it: a header, then the script's own frames. It is made on first read, from the
// engine's backtrace.
import { executedColumn, sourceLine } from 'native:compiler';

export interface Frame {
  /** Empty for an anonymous function. */
  name: string;
  file: string;
  line: number;
  column: number;
}

const FRAME = /^ {4}at (?:(.*?) \((.*?)(?::(\d+):(\d+))?\)|(.*):(\d+):(\d+))$/;

/** Deep recursion leaves thousands of frames, of which only the first are wanted. */
const MOST_FRAMES_READ = 200;

export function parseFrames(backtrace: string): Frame[] {
  return backtrace.split('\n', MOST_FRAMES_READ).flatMap((text) => {
    const [matched, name = '', named, line, column, bare, bareLine, bareColumn] = FRAME.exec(text) ?? [];
    if (!matched) return [];
    const position = { line: Number(line ?? bareLine ?? 0), column: Number(column ?? bareColumn ?? 0) };
    return [{ name: /^<(anonymous|eval)>$/.test(name) ? '' : name, file: named ?? bare, ...position }];
  });
}

/** Where a column of a line as it ran, wrapped or rewritten, is in the line as it was written. */
function columnAsWritten(column: number, written: string, executed: string): number {
  if (written === executed) return column;
  const rest = executed.slice(column - 1);
  for (let length = Math.min(rest.length, 80); length > 0; length--) {
    const found = written.lastIndexOf(rest.slice(0, length), column - 1);
    if (found >= 0) return found + 1;
  }
  return written.search(/\S/) + 1;
}

/** Undefined for a frame of the engine, of a built-in, or of a facade, which goes by its URL. */
function inScript(frame: Frame): Frame | undefined {
  const lines = /^(file|node):/.test(frame.file) ? undefined : sourceLine(frame.file, frame.line);
  if (!lines) return undefined;
  const column = executedColumn(frame.file, frame.line, frame.column);
  return { ...frame, column: columnAsWritten(column, lines.written, lines.executed) };
}

export function describeFrame({ name, file, line, column }: Frame): string {
  const place = `${file}:${line}:${column}`;
  return name ? `${name} (${place})` : place;
}

function headerOf(error: object): string {
  try {
    return Error.prototype.toString.call(error);
  } catch {
    return '<error>';
  }
}

let isPreparing = false;

/** Frames down to the first one of `omitted`, a function, are left out, and at most `limit` are kept. */
export function formatStack(error: object, backtrace: string, limit: unknown, omitted?: { name?: unknown }): unknown {
  const all = parseFrames(backtrace);
  const start = omitted?.name ? all.findIndex(({ name }) => name === omitted.name) + 1 : 0;
  const frames: Frame[] = [];
  for (const frame of all.slice(start)) {
    const own = frames.length < Number(limit) && inScript(frame);
    if (own) frames.push(own);
  }
  if (typeof Error.prepareStackTrace !== 'function' || isPreparing) {
    return [headerOf(error), ...frames.map(describeFrame)].join('\n    at ');
  }
  isPreparing = true;
  try {
    return Error.prepareStackTrace(error as Error, require('./call_site.ts').callSites(frames, Number(limit)));
  } finally {
    isPreparing = false;
  }
}

/** The engine gives the errors that it throws itself a backtrace of its own, which ends in a line break. */
export function completeStack(error: object): void {
  const stack = Object.getOwnPropertyDescriptor(error, 'stack')?.value;
  if (typeof stack !== 'string' || !/^$|^(.*\n)? {4}at [\s\S]*\n$/.test(stack)) return;
  Reflect.set(error, 'stack', formatStack(error, stack, Error.stackTraceLimit));
}
