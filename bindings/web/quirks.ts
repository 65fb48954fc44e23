// Where a browser's DOM departs from the standard, or where the standard is silent.
import { profileName } from 'native:host';

const isChromium = profileName === 'chromium';
const isFirefox = profileName === 'firefox';

export const quirks = {
  /** An element that is removed, or given the attribute `hidden`, gets its `blur` event at once. */
  blursAtOnce: isChromium,
  closesDialogInFrame: isChromium,
  /** With `innerHTML`, the old custom elements react before the new ones. */
  removesBeforeParsing: isFirefox,
  /** If `pointerdown` removes its target, the element that gets `mousedown` in its place is clicked. */
  clicksWhatGotMouseDown: isFirefox,
  /** No jobs run between the listeners of `beforeinput` and `input` for one key. */
  editsInOneCallback: isFirefox,
  /** Transitions and animations of different elements go by their addresses in memory. */
  mixesUpAnimatedElements: isChromium,
  hasShortElapsedTime: isFirefox,
};
