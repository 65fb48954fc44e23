// IP addresses and ports, and the errors that name them.

import { noteGap } from 'native:host';
import { type Address, address, reachesOtherMachines } from 'native:sockets';

export const errors = () => require('../../common/coded_errors.ts') as typeof import('../../common/coded_errors.ts');
export const systemErrors = () => require('../system_error.ts') as typeof import('../system_error.ts');

export function isIPv4(text: unknown): boolean {
  return /^((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.(?!$)|$)){4}$/.test(`${text}`);
}

export function isIPv6(given: unknown): boolean {
  const text = `${given}`.replace(/%[\w.:-]+$/, '').replace(/(?<=:)[\d.]+$/, (end) => (isIPv4(end) ? '0:0' : end));
  const halves = text.split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return fits && groups.every((group) => /^[\da-f]{1,4}$/i.test(group));
}

export const isIP = (text: unknown): number => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0);

export function toPort(port: unknown, name: string, lowest = 0): number {
  const number = typeof port === 'number' || (typeof port === 'string' && port.trim()) ? Number(port) : -1;
  if (Number.isInteger(number) && number >= lowest && number < 65536) return number;
  const range = `${lowest > 0 ? '>' : '>='} 0 and < 65536`;
  const message = `${name} should be ${range}. Received ${errors().describeReceived(port)}.`;
  throw errors().codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

export interface AddressInfo {
  address: string;
  family: string;
  port: number;
}

export function describeAddress([host, port]: Address): AddressInfo {
  return { address: host, family: host.includes(':') ? 'IPv6' : 'IPv4', port };
}

export function addressOf(socket: number | undefined, ofPeer: boolean): AddressInfo | undefined {
  const found = socket === undefined ? -1 : address(socket, ofPeer);
  return typeof found === 'number' || found[1] === 0 ? undefined : describeAddress(found);
}

// No name server knows a name that ends in `.invalid`.
const knownHosts = /^(127\.|::ffff:127\.|(0\.0\.0\.0|::1?|localhost)$)|\.invalid\.?$/i;
const otherMachines = new Set<string>();

/** Called as early as the host is known, while the script's line is still on the stack. */
export function noteIfOtherMachine(host: string): void {
  if (reachesOtherMachines || knownHosts.test(host) || otherMachines.has(host)) return;
  otherMachines.add(host);
  noteGap('stand-in', `the network to ${host}`, 'Start a server in the script, and connect to that.');
}

/** Says why a virtual run cannot reach another machine. */
export function explainIsolation<Failure extends Error & { code: string }>(error: Failure, host = ''): Failure {
  if (!reachesOtherMachines && (error.code === 'ENETUNREACH' || error.code === 'ENOTFOUND')) {
    if (error.code === 'ENETUNREACH') noteIfOtherMachine(host);
    error.message += " (on the virtual clock, phaseloop reaches only the script's own servers)";
  }
  return error;
}

export function socketError(errno: number, syscall: string, host?: string, port?: number): Error & { code: string } {
  return explainIsolation(systemErrors().socketError(errno, syscall, host, port), host);
}
