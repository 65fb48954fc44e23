import { profileName } from 'native:host';

/** Whether shared APIs follow the web's standards to the letter, or Node's reading of them. */
export const inBrowser: boolean = !profileName.startsWith('node');
