// hosts: browser
// An animation's finished promise settles ahead of its finish event.
const box = document.body.appendChild(document.createElement('div'));
const animation = box.animate({ opacity: [0, 1] }, 50);
animation.onfinish = () => console.log('finish event');
animation.finished.then(() => console.log('finished promise'));
console.log(animation.playState);
