// hosts: browser
// Two scrolls give one event, in the next frame and ahead of its callbacks.
document.body.innerHTML = '<div style="height: 50px; overflow: auto"><p style="height: 500px"></p></div>';
const pane = document.body.firstChild;
pane.addEventListener('scroll', () => console.log('scroll', pane.scrollTop));
requestAnimationFrame(() => console.log('frame'));
pane.scrollTop = 10;
pane.scrollTop = 20;
console.log('script ends', pane.scrollTop);
