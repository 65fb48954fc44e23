import { posix, win32 } from 'path-unified';
import { refuse } from '../../common/unsupported.ts';

for (const flavour of [posix, win32]) refuse(Object.assign(flavour, { posix, win32 }), 'path.', ['matchesGlob']);

export default posix;
