import { test } from 'vitest';

test('is the last', () => void Promise.reject(new Error('lost')));
