import { isTerminal } from 'native:host';
import { defineLazy } from '../../common/properties.ts';
import { refuse } from '../../common/unsupported.ts';

const tty = { isatty: (fd: number): boolean => Number.isInteger(fd) && fd >= 0 && fd < 2 ** 31 && isTerminal(fd) };
defineLazy(tty, { WriteStream: () => require('../process/terminal.ts').WriteStream });
refuse(tty, 'tty.', ['ReadStream']);

export default tty;
