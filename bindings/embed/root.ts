import { resolve } from 'node:path';

/** The top of the source tree. */
export const root = resolve(import.meta.dirname, '../..');
