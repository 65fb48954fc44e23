// hosts: browser
// An inserted inline script runs at once, with no checkpoint after it, and a blank iframe loads on insertion.
const script = document.createElement('script');
script.textContent = "console.log('inserted script'); Promise.resolve().then(() => console.log('its job'));";
document.body.append(script);
const frame = document.createElement('iframe');
frame.onload = () => console.log('iframe load');
document.body.append(frame);
console.log('script ends');
