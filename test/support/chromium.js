import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const names = ['chromium', 'chromium-browser', 'google-chrome'];
const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));

export const chromiumPath = process.env.CHROMIUM ?? onPath.find(existsSync);

/** Options for a test that needs Chromium. CI installs it, and so never skips. */
export const needsChromium = {
  skip: !chromiumPath && !process.env.CI && 'needs Chromium on PATH, or its path in $CHROMIUM',
};
