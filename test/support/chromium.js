import { chromiumPath } from '../../tools/browser.ts';

export { chromiumPath };

/** Options for a test that needs Chromium. CI installs it, and so never skips. */
export const needsChromium = {
  skip: !chromiumPath && !process.env.CI && 'needs Chromium on PATH, or its path in $CHROMIUM',
};
