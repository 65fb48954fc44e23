// What the tests, the benchmarks and the README's picture need in order to drive the viewer.

import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Browser } from 'playwright-core';

const names = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

export const chromiumPath = process.env.CHROMIUM ?? onPath.find(existsSync);

export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error('Chromium must be on PATH, or its path in $CHROMIUM');
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Starts `phaseloop play`, and waits for the address that it prints. */
export async function startPlay(
  binary: string,
  args: string[] = [],
  options: Omit<SpawnOptions, 'stdio'> = {},
): Promise<{ url: string; server: ChildProcess }> {
  const server = spawn(binary, ['play', '--no-open', ...args], { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface(server.stdout)) {
    const url = line.match(/http:\S+/)?.[0];
    if (url) return { url, server };
  }
  throw new Error('phaseloop play ended without printing an address');
}
