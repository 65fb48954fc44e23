// viewer.ts open|step|edit|site ROUNDS
// Times the viewer in Chromium, and prints the milliseconds of each round as JSON. Each timing ends with a paint.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { launchChromium, startPlay } from '../browser.ts';
import { buildFolder, program } from '../project.ts';
import { serveFiles } from '../wasm/file_server.ts';
import { wasmBuildFolder } from '../wasm/places.ts';
import { script } from './scripts.ts';

/** A new profile starts processes of its own, which a visitor's browser has already. */
const browserSettlesMs = 1000;
const nextPaint = 'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))';

function longTrace(): string {
  const file = join(buildFolder, 'long-trace.html');
  execFileSync(program, ['explain', script('long_trace'), '--html', file], { stdio: 'ignore' });
  return pathToFileURL(file).href;
}

/** From the next input event of a type until `condition` holds and has been painted. */
async function timeInput(page: Page, type: string, condition: string, input: () => Promise<void>): Promise<number> {
  await page.evaluate(`void (globalThis.timing = new Promise((resolve) => {
    addEventListener('${type}', ({ timeStamp }) => {
      const observer = new MutationObserver(async () => {
        if (!(${condition})) return;
        observer.disconnect();
        await ${nextPaint};
        resolve(performance.now() - timeStamp);
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    }, { capture: true, once: true });
  }))`);
  await input();
  return page.evaluate('timing');
}

/** Each prepares a page, and gives the function that times one round. */
const scenarios: Record<string, (page: Page) => Promise<(round: number) => Promise<number>>> = {
  async open(page) {
    const url = longTrace();
    return async () => {
      await page.goto('about:blank');
      await page.goto(url);
      await page.getByText('of 100,000').waitFor();
      return page.evaluate(`${nextPaint}.then(() => performance.now())`);
    };
  },

  async step(page) {
    await page.goto(`${longTrace()}#step=90000`);
    await page.getByText('of 100,000').waitFor();
    return () => timeInput(page, 'keydown', 'true', () => page.keyboard.press('ArrowRight'));
  },

  async edit(page) {
    const { url, server } = await startPlay(program);
    page.on('close', () => server.kill());
    await page.goto(url);
    await page.getByRole('textbox').click();
    await page.keyboard.press('ControlOrMeta+End');
    return async (round) => {
      await page.locator('[aria-busy=false]').waitFor();
      const shown = `document.querySelector('.live').textContent.includes('edit${round}')`;
      return timeInput(page, 'beforeinput', shown, () => page.keyboard.insertText(`console.log('edit${round}');`));
    };
  },

  async site(page) {
    const { url, stop } = await serveFiles(join(wasmBuildFolder, 'site'));
    page.on('close', stop);
    return async () => {
      // It has a profile of its own, so nothing is cached.
      const fresh = await browser.newPage();
      await fresh.waitForTimeout(browserSettlesMs);
      await fresh.addInitScript(`globalThis.timing = new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          if (!document.querySelector('.live .line')) return;
          observer.disconnect();
          ${nextPaint}.then(() => resolve(performance.now()));
        }).observe(document, { subtree: true, childList: true });
      })`);
      await fresh.goto(url);
      const time: number = await fresh.evaluate('timing');
      await fresh.close();
      return time;
    };
  },
};

const [scenario, rounds] = process.argv.slice(2);
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
const timeRound = await scenarios[scenario](page);
const times = [];
for (let round = 0; round < Number(rounds); round++) times.push(await timeRound(round));
await page.close();
await browser.close();
console.log(JSON.stringify(times));
