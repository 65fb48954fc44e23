/**
 * Where the console's output goes, by file descriptor, once a script can see `process.stdout` or `process.stderr` and
 * so may have replaced its `write`.
 */
export const redirects: Record<number, ((text: string) => void) | undefined> = {};
