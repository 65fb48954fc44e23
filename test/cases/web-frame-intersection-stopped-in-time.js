// hosts: browser
const box = document.body.appendChild(document.createElement('div'));
box.style.height = '10px';
const [kept, unobserved, disconnected] = ['kept', 'unobserved', 'disconnected'].map((name) => {
  const observer = new IntersectionObserver(() => console.log(name));
  observer.observe(box);
  return observer;
});
requestAnimationFrame(() =>
  setTimeout(() => {
    unobserved.unobserve(box);
    disconnected.disconnect();
  }),
);
