import { now } from 'native:host';
import { formatWithOptions } from './format.ts';
import { inBrowser } from './host_kind.ts';
import type { InspectOptions } from './inspect/options.ts';

export interface Output {
  write(text: string): void;
  options(): InspectOptions;
}

function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const clock = new Date(milliseconds)
    .toISOString()
    .slice(11, -1)
    .replace(/^(00:)?0?/, '');
  return `${clock} (${milliseconds < 3_600_000 ? 'm' : 'h:mm'}:ss.mmm)`;
}

/** The methods of one console. They close over its state, so they work when detached from it. */
export function consoleMethods(out: Output, err: Output, groupIndentation = 2) {
  const counts = new Map<string, number>();
  const timers = new Map<string, number>();
  let margin = '';

  function print(output: Output, args: unknown[]): void {
    const text = formatWithOptions(output.options(), ...args);
    output.write(`${margin ? margin + text.replaceAll('\n', `\n${margin}`) : text}\n`);
  }

  function complain(message: string): void {
    if (inBrowser) print(err, [message]);
    else process.emitWarning(message);
  }

  function printElapsed(method: string, label: string, data: unknown[]): void {
    const start = timers.get(label);
    if (start === undefined) complain(`No such label '${label}' for console.${method}()`);
    else print(out, ['%s: %s', label, duration(now() - start), ...data]);
  }

  function group(...label: unknown[]): void {
    if (label.length > 0) print(out, label);
    margin += ' '.repeat(groupIndentation);
  }

  return {
    log: (...args: unknown[]) => print(out, args),
    info: (...args: unknown[]) => print(out, args),
    debug: (...args: unknown[]) => print(out, args),
    dirxml: (...args: unknown[]) => print(out, args),
    warn: (...args: unknown[]) => print(err, args),
    error: (...args: unknown[]) => print(err, args),
    group,
    groupCollapsed: group,
    groupEnd(): void {
      margin = margin.slice(0, margin.length - groupIndentation);
    },
    dir(value: unknown, options?: InspectOptions): void {
      const { inspect } = require('./inspect.ts') as typeof import('./inspect.ts');
      print(out, [inspect(value, { customInspect: false, ...out.options(), ...options })]);
    },
    table(data: unknown, columns?: string[]): void {
      const { table } = require('./console_table.ts') as typeof import('./console_table.ts');
      print(out, [typeof data === 'object' && data !== null ? table(data, columns, out.options()) : data]);
    },
    trace(...args: unknown[]): void {
      const trace = { name: 'Trace', message: formatWithOptions(err.options(), ...args), stack: '' };
      Error.captureStackTrace(trace);
      print(err, [trace.stack]);
    },
    assert(condition: unknown, ...args: unknown[]): void {
      if (condition) return;
      print(
        err,
        typeof args[0] === 'string' ? [`Assertion failed: ${args.shift()}`, ...args] : ['Assertion failed', ...args],
      );
    },
    count(label: unknown = 'default'): void {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      print(out, [`${label}: ${count}`]);
    },
    countReset(label: unknown = 'default'): void {
      if (!counts.delete(`${label}`)) complain(`Count for '${label}' does not exist`);
    },
    time(label: unknown = 'default'): void {
      if (timers.has(`${label}`)) complain(`Label '${label}' already exists for console.time()`);
      else timers.set(`${label}`, now());
    },
    timeLog: (label: unknown = 'default', ...data: unknown[]) => printElapsed('timeLog', `${label}`, data),
    timeEnd(label: unknown = 'default'): void {
      printElapsed('timeEnd', `${label}`, []);
      timers.delete(`${label}`);
    },
    clear(): void {
      if (out.options().colors) out.write('\x1b[1;1H\x1b[0J');
    },
    // These three speak only to an attached profiler.
    profile(): void {},
    profileEnd(): void {},
    timeStamp(): void {},
  };
}
