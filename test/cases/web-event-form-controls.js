// hosts: browser
// focus() takes effect at once, and click() on a form control fires all its events before it returns.
document.body.innerHTML = '<form><input id="a"><input id="b" type="checkbox"><button>Go</button></form>';
const form = document.querySelector('form');
for (const type of ['click', 'input', 'change', 'submit']) {
  form.addEventListener(type, event => {
    if (type === 'submit') event.preventDefault();
    console.log(type, event.target.tagName, b.checked);
  });
}
Promise.resolve().then(() => console.log('job'));
a.focus();
console.log('active', document.activeElement.id);
b.click();
form.querySelector('button').click();
console.log('script ends');
