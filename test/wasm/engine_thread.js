import { parentPort, workerData } from 'node:worker_threads';
import { Engine } from '../../wasm/host/engine.ts';
import { capturedStreams } from '../../wasm/host/streams.ts';
import { nodeHost } from '../../wasm/launcher/node_host.ts';

// It searches by itself, as in a web page.
const host = nodeHost({}, { 'workers.start': () => [] });

parentPort.on('message', (args) => {
  const { streams, written } = capturedStreams('');
  const exitCode = new Engine(workerData, { ...host, streams }).run(args);
  parentPort.postMessage({ exitCode, ...written() });
});
