import { page } from 'native:web';

/** The page seems to come from a local server whose root is the folder of the script. */
export const origin = 'http://localhost';

const nameStart = page.path.lastIndexOf('/') + 1;
export const rootFolder = page.path.slice(0, nameStart);

/** The address of the page, which navigation changes. */
export const address = { href: `${origin}/${page.isMarkup ? encodeURIComponent(page.path.slice(nameStart)) : ''}` };
