import { availableParallelism } from 'node:os';
import { describe, test } from 'node:test';
import { phaseloop } from '../support/phaseloop.js';
import { cases } from './cases.js';
import { assertConforms } from './checks.js';

describe('the search finds what was recorded', { concurrency: availableParallelism() }, () => {
  for (const entry of cases) test(entry.title, (t) => assertConforms(t, entry, phaseloop));
});
