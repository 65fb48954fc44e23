// hosts: browser
// An XMLHttpRequest reports opened and loadstart at once, the rest from tasks with jobs in between.
const request = new XMLHttpRequest();
request.onreadystatechange = () => {
  const state = request.readyState;
  console.log('state', state);
  Promise.resolve().then(() => console.log('job of state', state));
};
for (const type of ['loadstart', 'progress', 'load', 'loadend']) request.addEventListener(type, () => console.log(type));
request.open('GET', 'data:text/plain,hello');
request.send();
console.log('sent');
