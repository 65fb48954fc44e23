import { defineLazy } from '../../common/properties.ts';
import { MessageChannel, MessagePort, takeMessage } from '../ports/message_port.ts';
import { SHARE_ENV, thread } from '../workers/thread.ts';

function receiveMessageOnPort(port: MessagePort): { message: unknown } | undefined {
  const taken = takeMessage(port);
  // A script may ask again and again, until another thread has posted.
  if (!taken && (thread.hasWorkers || thread.id > 0)) require('native:threads').noteWatchful();
  return taken && { message: taken.value };
}

function setEnvironmentData(key: unknown, value?: unknown): void {
  if (value === undefined) thread.environmentData.delete(key);
  else thread.environmentData.set(key, value);
}

const workerThreads = {
  isMainThread: thread.id === 0,
  threadId: thread.id,
  threadName: thread.name,
  parentPort: thread.parentPort,
  workerData: thread.workerData,
  SHARE_ENV,
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  setEnvironmentData,
  getEnvironmentData: (key: unknown) => thread.environmentData.get(key),
};
defineLazy(workerThreads, {
  BroadcastChannel: () => require('../ports/broadcast_channel.ts').BroadcastChannel,
  Worker: () => require('../workers/worker.ts').Worker,
});

export default workerThreads;
