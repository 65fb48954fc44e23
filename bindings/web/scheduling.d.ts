/** What scheduling.cpp tells the APIs that it leaves to JavaScript. */
declare module 'native:scheduling' {
  /** See phases/browser/profile.hpp. */
  export const queuesTraversal: boolean;
  export function queueTraversal(callback: () => void): number;
}
