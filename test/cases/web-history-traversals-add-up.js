// hosts: browser
const push = (name) => history.pushState(name, '', `#${name}`);
history.replaceState('a', '', '#a');
push('b');
push('c');
addEventListener('popstate', () => console.log('popstate', location.hash));
history.back();
history.replaceState('d', '', '#d');
history.go(-5);
history.back();
setTimeout(() => console.log('ends at', location.hash, 'of', history.length), 120);
