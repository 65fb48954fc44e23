// What a test runner changes about module loading.

export const settings = {
  /** Outside packages, imports resolve and link as Jest and Vitest would have them. See `runner_resolution.ts`. */
  likeTestRunner: false,
  /** Modules that stand in for a package, such as 'vitest'. They load as built-ins do, whatever is installed. */
  standIns: new Map<string, () => unknown>(),
  /** The main module's evaluation, if it awaits at its top level. Tests begin once it has settled. */
  pendingEntry: undefined as Promise<unknown> | undefined,
};

export function followsRunner(path: string): boolean {
  return settings.likeTestRunner && !path.includes('/node_modules/');
}
