import { codedError, validateInteger } from './coded_errors.ts';
import { consoleMethods, type Output } from './console_methods.ts';
import type { InspectOptions } from './inspect/options.ts';

type Sink = NodeJS.WritableStream & { isTTY?: boolean };

interface ConsoleOptions {
  stdout: Sink;
  stderr?: Sink;
  ignoreErrors?: boolean;
  colorMode?: boolean | 'auto';
  inspectOptions?: InspectOptions;
  groupIndentation?: number;
}

const ignore = () => {};

function outputTo(stream: Sink, name: string, settings: ConsoleOptions): Output {
  if (typeof stream?.write !== 'function') {
    throw codedError(
      TypeError,
      'ERR_CONSOLE_WRITABLE_STREAM',
      `Console expects a writable stream instance for ${name}`,
    );
  }
  const { ignoreErrors = true, colorMode = 'auto', inspectOptions } = settings;
  // One callback for all writes, so that a stream can merge their ticks as it does in Node.
  const afterWrite = (error?: Error | null) =>
    error && stream.listenerCount('error') === 0 && stream.once('error', ignore);
  return {
    options: () => ({ colors: colorMode === 'auto' ? Boolean(stream.isTTY) : colorMode, ...inspectOptions }),
    write(text) {
      try {
        stream.write(text, ignoreErrors ? afterWrite : undefined);
      } catch (error) {
        if (!ignoreErrors) throw error;
      }
    },
  };
}

export function Console(this: object, first: ConsoleOptions | Sink, stderr?: Sink, ignoreErrors?: boolean): object {
  const settings = !first || 'write' in first ? { stdout: first, stderr, ignoreErrors } : first;
  const out = outputTo(settings.stdout, 'stdout', settings);
  const err = outputTo(settings.stderr ?? settings.stdout, 'stderr', settings);
  if (settings.groupIndentation !== undefined) validateInteger(settings.groupIndentation, 'groupIndentation', 0, 1000);
  const self = this instanceof Console ? this : Object.create(Console.prototype);
  for (const [name, method] of Object.entries(consoleMethods(out, err, settings.groupIndentation))) {
    // A subclass's own method wins. Those of the prototype are only placeholders.
    self[name] = self[name] === Console.prototype[name] ? method : self[name].bind(self);
  }
  return self;
}
