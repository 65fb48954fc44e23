// hosts: browser
// A request for a data: URL competes with a zero timer set after it.
const request = new XMLHttpRequest();
request.onload = () => console.log('load', request.responseText);
request.open('GET', 'data:,x');
request.send();
setTimeout(() => console.log('timer'));
