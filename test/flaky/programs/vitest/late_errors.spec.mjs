import { test } from 'vitest';
import { noting, raise, sleep } from '../support.cjs';

test('leaks a throw', () => void setTimeout(raise, 5));
test('is innocent', () => sleep(30).then(noting('innocent ends')));
