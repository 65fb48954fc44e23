import { writeFile } from 'node:fs/promises';
import { audit } from './audit';

export interface Entry {
  value: string;
  expires: number;
}

export class Store {
  private entries = new Map<string, Entry>();
  flushed: Promise<void> = Promise.resolve();

  constructor(private readonly file: string) {}

  set(key: string, value: string, life = 60_000): void {
    audit(`set ${key}`);
    this.entries.set(key, { value, expires: Date.now() + life });
    this.flushed = writeFile(this.file, JSON.stringify([...this.entries]));
  }

  get(key: string): string | undefined {
    const entry = this.entries.get(key);
    return entry && entry.expires > Date.now() ? entry.value : undefined;
  }
}
