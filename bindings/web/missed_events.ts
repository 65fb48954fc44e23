// Events that a browser would fire and phaseloop does not. They can change an order only if something listens.

type Sheets = typeof import('./rendering/style_sheets.ts');

const loading = /^(load|error)$/;
const playing = /^(load|error|canplay|play|ended|durationchange|timeupdate|progress|suspend|seek|waiting|stalled)/;
const eventsByTag = new Map([
  ...['style', 'object', 'embed', 'source', 'track'].map((tag) => [tag, loading] as const),
  ...['audio', 'video'].map((tag) => [tag, playing] as const),
]);

/** `tag` is that of the element that is listened to, if it is one. */
export function noteListener(type: string, tag = ''): void {
  const effect = /^(transition|animation)(?=run|start|iteration|end|cancel)/.exec(type)?.[0];
  if (effect) (require('./rendering/style_sheets.ts') as Sheets).awaitEffect(effect as 'transition' | 'animation');
  if (eventsByTag.get(tag)?.test(type)) {
    (require('../common/notices.ts') as typeof import('../common/notices.ts')).noteGap(
      'ignored',
      `the ${type} event of <${tag}>`,
    );
  }
}
