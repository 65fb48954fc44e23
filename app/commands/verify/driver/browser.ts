// What the two browsers have in common.
import type { Connection } from './connection.ts';
import type { Key } from './keys.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Tab {
  /** Waits for the result if it is a promise. That must be a string or nothing. */
  evaluate(expression: string): Promise<string | undefined>;
  movePointer(point: Point): Promise<unknown>;
  click(point: Point): Promise<unknown>;
  press(key: Key): Promise<unknown>;
  resize(width: number, height: number): Promise<unknown>;
  close(): Promise<unknown>;
}

/** `onLoad` is called whenever a page has loaded in the tab. */
export type TabOpener = (onLoad: () => void) => Promise<Tab>;

export interface BrowserKind {
  /** Prepares the folder `profile`, and gives the command line. */
  flags(profile: string, proxyPort: number): string[];
  /** The address to connect to, once the browser has printed it. */
  addressIn(printed: string): string | undefined;
  /** `preload` is to run before the scripts of every page. */
  attach(connection: Connection, preload: string): Promise<TabOpener>;
}
