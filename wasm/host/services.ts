// What the engine's C++ asks its host for, through wasm/port/host_call.hpp.

export type Word = string | number | Uint8Array;

/** The words of a request are views of the engine's memory, and last only until the service returns. */
export type Service = (...words: Uint8Array[]) => Word[];

/** By name, such as `crypto.hash`. */
export type Services = Record<string, Service>;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export const asText = (bytes: Uint8Array): string => decoder.decode(bytes);
export const asNumber = (bytes: Uint8Array): number => Number(asText(bytes));
export const asBytes = (word: Word): Uint8Array => (word instanceof Uint8Array ? word : encoder.encode(String(word)));

/** As `node:crypto` has them. Each throws if its arguments will not do. */
export interface Algorithms {
  hash(digest: string, data: Uint8Array): Uint8Array;
  hmac(digest: string, key: Uint8Array, data: Uint8Array): Uint8Array;
  pbkdf2(password: Uint8Array, salt: Uint8Array, iterations: number, size: number, digest: string): Uint8Array;
  scrypt(password: Uint8Array, salt: Uint8Array, size: number, work: { N: number; r: number; p: number }): Uint8Array;
}

export function cryptoServices({ hash, hmac, pbkdf2, scrypt }: Algorithms): Services {
  const unlessRefused =
    (compute: (...words: Uint8Array[]) => Uint8Array): Service =>
    (...words) => {
      try {
        return [compute(...words)];
      } catch {
        return [];
      }
    };
  return {
    'crypto.hash': unlessRefused((digest, data) => hash(asText(digest), data)),
    'crypto.hmac': unlessRefused((digest, key, data) => hmac(asText(digest), key, data)),
    'crypto.pbkdf2': unlessRefused((digest, password, salt, iterations, size) =>
      pbkdf2(password, salt, asNumber(iterations), asNumber(size), asText(digest)),
    ),
    'crypto.scrypt': unlessRefused((password, salt, N, r, p, size) =>
      scrypt(password, salt, asNumber(size), { N: asNumber(N), r: asNumber(r), p: asNumber(p) }),
    ),
  };
}

/** See wasm/port/machine.cpp. */
export interface MachineFacts {
  /** The path of the program that scripts take for Node. */
  node: string;
  release: string;
  version: string;
  machine: string;
  hostname: string;
  uid: number;
  gid: number;
  username: string;
  home: string;
  shell: string;
  uptime: number;
  loads: number[];
  totalMemory: number;
  freeMemory: number;
}
