// hosts: browser
// Setting the hash changes the address at once, but hashchange is a task.
addEventListener('hashchange', event => {
  console.log('hashchange', event.newURL.split('#')[1]);
  if (event.newURL.endsWith('two')) history.replaceState(null, '', location.pathname);
});
addEventListener('popstate', () => console.log('popstate'));
location.hash = 'one';
console.log('hash is', location.hash);
setTimeout(() => console.log('timer'));
location.hash = 'two';
Promise.resolve().then(() => console.log('job'));
