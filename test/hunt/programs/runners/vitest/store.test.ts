import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { audit } from './audit';
import { Store } from './store';

vi.mock('./audit', () => ({ audit: vi.fn() }));

type Path = string;
const newFile = (): Path => join(mkdtempSync(join(tmpdir(), 'store-')), 'entries.json');

afterEach(() => {
  vi.useRealTimers();
});

describe('Store', () => {
  it('forgets an entry after its life', async () => {
    vi.useFakeTimers();
    const store = new Store(newFile());
    store.set('user', 'Ada', 1000);
    vi.advanceTimersByTime(999);
    expect(store.get('user')).toBe('Ada');
    vi.advanceTimersByTime(1);
    expect(store.get('user')).toBeUndefined();
    await store.flushed;
  });

  it('writes its entries to disk', async () => {
    const file = newFile();
    const store = new Store(file);
    store.set('user', 'Ada');
    if (process.env.FIXED) await store.flushed;
    else await new Promise((resolve) => setTimeout(resolve, 150));
    expect(audit).toHaveBeenCalledWith('set user');
    expect(readFileSync(file, 'utf8')).toContain('Ada');
  });
});
