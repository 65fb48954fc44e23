// The engine's paths are always as on Linux, since scripts run as on Linux. So on Windows, C:\work\a.js is /C:/work/a.js
// to it, and \\server\share\a.js is /unc:/server/share/a.js.

export interface PathStyle {
  toSystem(path: string): string;
  fromSystem(path: string): string;
  /** Whether this is a folder above all that the system has. */
  isImaginary(path: string): boolean;
}

export const posixPaths: PathStyle = {
  toSystem: (path) => path,
  fromSystem: (path) => path,
  isImaginary: () => false,
};

export const windowsPaths: PathStyle = {
  toSystem(path) {
    // No name can hold a colon. So a drive begins the path, even where it was taken for relative and put after a folder.
    const rooted = path.replace(/^.*\/(?=[a-z]:([\\/]|$))/i, '').replace(/^[a-z]:$/i, '$&/');
    return rooted.replace(/^\/unc:\//, '//').replaceAll('/', '\\');
  },
  fromSystem(path) {
    const plain = path.replace(/^\\\\\?\\UNC\\/, '\\\\').replace(/^\\\\\?\\/, '');
    return plain
      .replaceAll('\\', '/')
      .replace(/^[a-z]:/i, (drive) => `/${drive.toUpperCase()}`)
      .replace(/^\/\//, '/unc:/')
      .replace(/(?<=.)\/$/, '');
  },
  isImaginary: (path) => /^\/(unc:(\/[^/]+)?\/?)?$/.test(path),
};

export const paths = process.platform === 'win32' ? windowsPaths : posixPaths;

const pathFlags = ['--html', '--junit', '--trace-out', '--lessons', '--recording', '--require', '-r'];

/** The command line, with the paths that the engine itself opens in its own style. */
export function withEnginePaths(args: string[], style: PathStyle, exists: (path: string) => boolean): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((word, index) => {
    if (index >= end) return word;
    const [, flag, value] = word.match(/^(--[a-z-]+)=(.*)$/s) ?? [];
    if (flag) return pathFlags.includes(flag) ? `${flag}=${style.fromSystem(value)}` : word;
    const before = args[index - 1];
    const isPath =
      pathFlags.includes(before) || (!['-e', '--eval', '--node', '--browser'].includes(before) && exists(word));
    return isPath ? style.fromSystem(word) : word;
  });
}
