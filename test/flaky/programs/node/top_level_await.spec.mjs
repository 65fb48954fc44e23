import { after, test } from 'node:test';
import { noting, sleep } from '../support.cjs';

after(noting('after'));
await test('first', () => sleep(30).then(noting('first')));
await sleep(10);
test('second', noting('second'));
