import { pbkdf2 } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import test from 'ava';

const hash = (password) => promisify(pbkdf2)(password, 'salt', 10, 16, 'sha256');

test('hashes a password', async (t) => {
  t.is((await hash('secret')).length, 16);
});

test('knows a user who has signed up', async (t) => {
  const users = new Map();
  const signedUp = hash('secret').then((digest) => users.set('ada', digest));
  await (process.env.FIXED ? signedUp : sleep(150));
  t.true(users.has('ada'));
});
