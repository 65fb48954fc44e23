import { noting, sleep } from '../support.cjs';

it('early', noting('early'));
await sleep(10);
before(noting('before'));
it('late', noting('late'));
