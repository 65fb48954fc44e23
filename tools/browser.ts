// What the tests, the benchmarks and the README's picture need in order to drive the viewer.

import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Browser } from 'playwright-core';

function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

export const chromiumPath = process.env.CHROMIUM ?? findOnPath('chromium', 'chromium-browser', 'google-chrome');
export const firefoxPath = process.env.FIREFOX ?? findOnPath('firefox-esr', 'firefox');

export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error('Chromium must be on PATH, or its path in $CHROMIUM');
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

/** A stock Firefox, over WebDriver BiDi. From 1.65 on, Playwright sends it a command that Firefox 153 does not know. */
export async function launchFirefox(): Promise<Browser> {
  if (!firefoxPath) throw new Error('Firefox must be on PATH, or its path in $FIREFOX');
  const { firefox } = await import('playwright-core');
  const firefoxUserPrefs = { 'ui.prefersReducedMotion': 1, 'dom.ipc.processPrelaunch.enabled': false };
  return firefox.launch({ channel: 'moz-firefox', executablePath: firefoxPath, firefoxUserPrefs });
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
