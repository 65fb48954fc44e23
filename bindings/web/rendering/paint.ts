// A change to the page asks for a frame, which computes styles and, for --paints or a trace, says what it put on screen.
import { hasProbes } from 'native:probes';
import { atQuietPaint, atRenderStep, page } from 'native:web';
import type { Document } from '../dom/document.ts';
import { watchers } from '../dom/tree.ts';
import { computeStyles, invalidateStyles } from './styles.ts';

export function watchForPaints(document: Document): void {
  const screen =
    page.paints || hasProbes()
      ? new (require('./screen.ts') as typeof import('./screen.ts')).Screen(document)
      : undefined;
  const requested = { quiet: false, exact: false };

  function paint(): void {
    requested.quiet = requested.exact = false;
    computeStyles();
    screen?.update();
  }

  // What was there before the script began has been on screen for some time.
  invalidateStyles({ type: 'childList', target: document, addedNodes: [document] });
  computeStyles();

  watchers.push((change) => {
    if (!change.target.isConnected) return;
    const timing = invalidateStyles(change) || page.paints ? 'exact' : 'quiet';
    if (requested.exact || requested[timing]) return;
    requested[timing] = true;
    if (timing === 'exact') atRenderStep('paint', paint);
    else atQuietPaint(paint);
  });
}
