import { isBrowser } from 'native:releases';

/** Whether shared APIs follow the web's standards to the letter, or Node's reading of them. */
export const inBrowser: boolean = isBrowser;
