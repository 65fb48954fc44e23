// hosts: browser
const push = (name) => history.pushState(name, '', `#${name}`);
history.replaceState('a', '', '#a');
push('b');
push('c');
history.back();
onpopstate = () => {
  console.log('popstate', location.hash);
  history.forward();
  push('d');
  setTimeout(() => console.log('ends at', location.hash, 'of', history.length), 100);
};
