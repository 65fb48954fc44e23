import type { Translation } from './served_file.ts';

/** Something that the user does, so many milliseconds after the script has run or the page has loaded. */
export interface Input {
  action: 'click' | 'key' | 'resize';
  argument: string;
  at: number;
}

/** A script or a page to run in a real browser. Times are in milliseconds. */
export interface Job {
  /** Absolute. Its folder is the root of the site. */
  path: string;
  /** A `script` that only parses as a module is run as one. */
  kind: 'page' | 'module' | 'script';
  /** For a script or a module. */
  body?: string;
  inputs?: Input[];
  translation?: Translation;
  /** A run lasts at least this long, and then until it has printed nothing for a while. */
  duration?: number;
  limit: number;
  runs: number;
  /** Whether a logged object or format string becomes U+FFFC. Otherwise every value is turned into a string. */
  masksObjects?: boolean;
}
