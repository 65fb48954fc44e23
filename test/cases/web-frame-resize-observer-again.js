// hosts: browser
const box = document.body.appendChild(document.createElement('div'));
box.style.height = '10px';
const observer = new ResizeObserver(() => console.log('resized'));
observer.observe(box);
function observeAgain([name, ...later]) {
  console.log(name);
  observer.observe(box, { box: name });
  if (later.length > 0) setTimeout(observeAgain, 60, later);
}
setTimeout(observeAgain, 60, ['content-box', 'border-box', 'border-box']);
