/** The browser's loop as scripts reach it. Timers, frame callbacks and idle callbacks are globals made in C++. */
declare module 'native:web' {
  export type Priority = 'user-blocking' | 'user-visible' | 'background';
  export type TaskKind =
    | 'message'
    | 'release'
    | 'toggle'
    | 'hashchange'
    | 'loading'
    | 'intersection'
    | 'performance'
    | 'abort-timeout'
    | Priority
    | `${Priority} continuation`;
  /** Work done off the page's thread. What each kind takes is part of the browser's profile. */
  export type ReplyKind = 'data-url' | 'local-file' | 'network' | 'body' | 'own-body' | 'blob' | 'history';
  export type RenderStep =
    'resize' | 'scroll' | 'media-query' | 'animation' | 'fullscreen' | 'layout' | 'intersection' | 'paint';

  export type InputAction = 'click' | 'scroll' | 'resize' | 'key' | 'hide' | 'show';

  /** What the command line says about the page, and the script that this realm is for. */
  export const page: {
    path: string;
    body: string;
    isMarkup: boolean;
    /** It runs in the playground. */
    isConfined: boolean;
    paints: boolean;
    isWorker: boolean;
  };

  /** Returns an id for `cancelTask` and `moveTask`. */
  export function queueTask(kind: TaskKind, callback: () => void, delay?: number): number;
  export function awaitReply(kind: ReplyKind, callback: () => void): number;
  export function cancelTask(id: number): void;
  /** Gives a waiting task another priority. It keeps its age. */
  export function moveTask(id: number, kind: TaskKind): void;
  /**
   * Calls back, reports any error, and runs a microtask checkpoint. Use it only from a task, with no script of the
   * page on the stack. `label` names the step in a trace.
   */
  export function runCallback(call: () => unknown, label: string): void;
  /** Whether the parser, after an inline script, pauses where it usually would not, or the reverse. */
  export function parserDeparts(): boolean;

  /** Calls back once, when the rendering update next reaches that step. Asks for a frame. */
  export function atRenderStep(step: RenderStep, callback: (frameTime: number) => void): void;
  /** Like `atRenderStep('paint')`, for a paint that no script can see, and whose timing is not worth a search. */
  export function atQuietPaint(callback: () => void): void;
  export function tracePaint(...changes: string[]): void;
  export function isHidden(): boolean;
  export function setHidden(hidden: boolean): void;

  /** Ports are numbers, so that they can travel between realms. Messages are text. */
  export function openChannel(): [number, number];
  export function openBroadcast(name: string): number;
  export function postToPort(port: number, message: string): void;
  export function listenToPort(port: number, receive: (message: string) => void): void;
  /** Stops delivery until some realm listens again. */
  export function holdPort(port: number): void;
  export function closePort(port: number): void;

  /** Returns the creator's port, which also stands for the worker. `setup` is handed to its `startWorker`. */
  export function spawnWorker(setup: string): number;
  export function terminateWorker(port: number): void;
  /** In a worker: drops every task but the running one. */
  export function closeWorker(): void;

  /** So many characters of a package are about to run for the first time. */
  export function expectCompiling(length: number): void;

  /** The bytes of a file, or null if it cannot be read. */
  export function readFile(path: string): Uint8Array | null;
}
