import { clearImmediate, clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from 'native:timers';
import { defineLazy } from '../../common/properties.ts';

const timers = { setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval };
defineLazy(timers, { promises: () => require('node:timers/promises') });

export default timers;
