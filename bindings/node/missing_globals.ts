// Globals that Node has and phaseloop does not. They exist, so that feature tests see what they would on Node.
import { refuse } from '../common/unsupported.ts';

const refused = (name: string): unknown => refuse<Record<string, unknown>>({}, '', [name])[name];

export const CloseEvent = refused('CloseEvent');
export const CompressionStream = refused('CompressionStream');
export const DecompressionStream = refused('DecompressionStream');
export const FormData = refused('FormData');
export const URLPattern = refused('URLPattern');
export const WebSocket = refused('WebSocket');
