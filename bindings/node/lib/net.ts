import { isIP, isIPv4, isIPv6 } from '../net/addresses.ts';
import { Server } from '../net/server.ts';
import { connect, Socket } from '../net/socket.ts';

const net = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer: (...args: unknown[]): Server => new Server(...args),
  isIP,
  isIPv4,
  isIPv6,
};

export default net;
