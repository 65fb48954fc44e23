import { refuse } from '../../common/unsupported.ts';
import { EventEmitter } from '../emitter.ts';

const cluster = Object.assign(new EventEmitter(), { isPrimary: true, isMaster: true, isWorker: false, workers: {} });

export default refuse(cluster, 'cluster.', ['Worker', 'disconnect', 'fork', 'setupMaster', 'setupPrimary']);
