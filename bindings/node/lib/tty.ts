import { isTerminal } from 'native:host';
import { defineLazy } from '../../common/properties.ts';

const tty = { isatty: (fd: number): boolean => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && isTerminal(fd) };
defineLazy(tty, { WriteStream: () => require('../process/terminal.ts').WriteStream });

export default tty;
