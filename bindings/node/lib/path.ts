import { posix, win32 } from 'path-unified';

for (const flavour of [posix, win32]) Object.assign(flavour, { posix, win32, _makeLong: flavour.toNamespacedPath });

export default posix;
