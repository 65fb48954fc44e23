// ./dev picture
// Takes docs/viewer.png: the playground's opening script, stopped in its tick with other work waiting.

import { join } from 'node:path';
import { launchChromium, startPlay } from '../browser.ts';
import { build, buildFolder, root } from '../project.ts';

build();
const { url, server } = await startPlay(join(buildFolder, 'phaseloop'));
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  await page.goto(`${url}#step=2&part=1`);
  await page.getByRole('button', { name: 'Order 2' }).waitFor();
  await page.screenshot({ path: join(root, 'docs/viewer.png') });
} finally {
  await browser.close();
  server.kill();
}
