import { isIP, isIPv4, isIPv6 } from '../net/addresses.ts';
import { Server } from '../net/server.ts';
import { connect, Socket } from '../net/socket.ts';

// Not an arrow function, since scripts call it with `new`.
function createServer(...args: unknown[]): Server {
  return new Server(...args);
}

const net = {
  Server,
  Socket,
  Stream: Socket,
  connect,
  createConnection: connect,
  createServer,
  isIP,
  isIPv4,
  isIPv6,
};

export default net;
