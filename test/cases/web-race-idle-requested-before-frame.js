// hosts: browser
// An idle callback from an earlier task usually does not wait for the page's first frame.
requestIdleCallback(() => console.log('idle'));
setTimeout(() => requestAnimationFrame(() => console.log('frame')));
