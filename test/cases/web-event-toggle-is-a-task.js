// hosts: browser
// A details element's toggle event is a task, and changes before it runs are merged.
const details = document.body.appendChild(document.createElement('details'));
details.ontoggle = () => console.log('toggle', details.open);
setTimeout(() => console.log('timer before'));
details.open = true;
details.open = false;
details.open = true;
Promise.resolve().then(() => console.log('job'));
