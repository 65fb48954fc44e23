// Where a browser's DOM departs from the standard.
import { profileName } from 'native:host';

const isChromium = profileName === 'chromium';

export const quirks = {
  blursOnRemoval: isChromium,
  closesDialogInFrame: isChromium,
};
