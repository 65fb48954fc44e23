// The browser's own are asynchronous, and the engine cannot wait.

import { blake2b, blake2s } from '@noble/hashes/blake2.js';
import { hmac } from '@noble/hashes/hmac.js';
import { md5, ripemd160, sha1 } from '@noble/hashes/legacy.js';
import { pbkdf2 } from '@noble/hashes/pbkdf2.js';
import { scrypt } from '@noble/hashes/scrypt.js';
import { sha224, sha256, sha384, sha512, sha512_224, sha512_256 } from '@noble/hashes/sha2.js';
import { sha3_224, sha3_256, sha3_384, sha3_512 } from '@noble/hashes/sha3.js';
import type { CHash } from '@noble/hashes/utils.js';
import type { Algorithms } from '../host/services.ts';

// biome-ignore format: a table
const digests = new Map<string, CHash>(Object.entries({
  md5, sha1, sha224, sha256, sha384, sha512, ripemd160, rmd160: ripemd160, blake2b512: blake2b, blake2s256: blake2s,
  sha512224: sha512_224, sha512256: sha512_256, sha3224: sha3_224, sha3256: sha3_256, sha3384: sha3_384, sha3512: sha3_512,
}));

function digestNamed(name: string): CHash {
  const digest = digests.get(name.toLowerCase().replace(/^rsa-|withrsa(encryption)?$|[-/]/g, ''));
  if (!digest) throw new Error(`there is no digest ${name}`);
  return digest;
}

export const algorithms: Algorithms = {
  hash: (digest, data) => digestNamed(digest)(data),
  hmac: (digest, key, data) => hmac(digestNamed(digest), key, data),
  pbkdf2: (password, salt, c, dkLen, digest) => pbkdf2(digestNamed(digest), password, salt, { c, dkLen }),
  scrypt: (password, salt, dkLen, work) => scrypt(password, salt, { ...work, dkLen }),
};
