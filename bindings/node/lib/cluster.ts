import { EventEmitter } from '../emitter.ts';

export default Object.assign(new EventEmitter(), { isPrimary: true, isMaster: true, isWorker: false, workers: {} });
