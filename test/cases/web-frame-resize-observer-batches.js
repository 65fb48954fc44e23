// hosts: browser
// Several size changes in one task reach a ResizeObserver as one entry, after the frame callbacks.
const box = document.body.appendChild(document.createElement('div'));
box.style.cssText = 'width: 10px; height: 10px';
new ResizeObserver(([entry]) => {
  console.log('width', entry.contentRect.width);
  if (entry.contentRect.width !== 10) return;
  setTimeout(() => {
    box.style.width = '20px';
    box.style.width = '30px';
    requestAnimationFrame(() => console.log('frame'));
  });
}).observe(box);
