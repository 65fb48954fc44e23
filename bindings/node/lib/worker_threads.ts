import { defineLazy } from '../../common/properties.ts';
import { MessageChannel, MessagePort, receiveMessageOnPort } from '../ports/message_port.ts';

const workerThreads = {
  isMainThread: true,
  threadId: 0,
  parentPort: null,
  workerData: null,
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
};
defineLazy(workerThreads, { BroadcastChannel: () => require('../ports/broadcast_channel.ts').BroadcastChannel });

export default workerThreads;
