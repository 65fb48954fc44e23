// Hashes and derived keys have Node's values, and a hash is also a stream.
const crypto = require('node:crypto');
for (const name of ['md5', 'sha1', 'SHA256', 'sha512', 'ripemd160']) {
  console.log(name, crypto.createHash(name).update('é').update('00ff', 'hex').digest('base64'));
}
console.log(crypto.createHmac('sha256', '').update('a').digest('hex'), crypto.createHash('md5').digest());
console.log(crypto.pbkdf2Sync('a', 'b', 10, 40, 'sha1').toString('hex'));
console.log(crypto.randomBytes(5).length, crypto.timingSafeEqual(Buffer.from('a'), Buffer.from('b')));
try {
  crypto.createHash('none');
} catch (e) {
  console.log(e.message);
}
crypto.scrypt('a', 'b', 16, { N: 64 }, (error, key) => {
  console.log(key.toString('hex'), error);
  const hash = crypto.createHash('sha1').setEncoding('hex').on('data', console.log);
  hash.write('a');
  hash.end('b');
});
