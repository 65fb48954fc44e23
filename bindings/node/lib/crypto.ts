import { defineLazy } from '../../common/properties.ts';

const hashes = () => require('../crypto/hashes.ts') as typeof import('../crypto/hashes.ts');
const web = () => (require('../crypto/web_crypto.ts') as typeof import('../crypto/web_crypto.ts')).crypto;

// Not arrow functions, since scripts call them with `new`.
function createHash(algorithm: string) {
  return new (hashes().Hash)(algorithm);
}

function createHmac(algorithm: string, key: unknown) {
  return new (hashes().Hmac)(algorithm, key);
}

const crypto = {
  createHash,
  createHmac,
  hash: (algorithm: string, data: unknown, encoding = 'hex') =>
    crypto.createHash(algorithm).update(data).digest(encoding),
  getHashes: () => [
    'blake2b512',
    'blake2s256',
    'md5',
    'ripemd160',
    'sha1',
    'sha224',
    'sha256',
    'sha3-256',
    'sha3-512',
    'sha384',
    'sha512',
  ],
  getFips: () => 0,
};

const parts: [load: () => Record<string, unknown>, names: string[]][] = [
  [hashes, ['timingSafeEqual']],
  [() => require('../crypto/random.ts'), ['randomBytes', 'randomFill', 'randomFillSync', 'randomInt', 'randomUUID']],
  [() => require('../crypto/key_derivation.ts'), ['pbkdf2', 'pbkdf2Sync', 'scrypt', 'scryptSync']],
  [web, ['subtle', 'getRandomValues']],
];
for (const [load, names] of parts) {
  for (const name of names) defineLazy(crypto, { [name]: () => load()[name] });
}
defineLazy(crypto, {
  webcrypto: web,
  Hash: () => require('../callable.ts').withOptionalNew(hashes().Hash),
  Hmac: () => require('../callable.ts').withOptionalNew(hashes().Hmac),
});

export default crypto;
