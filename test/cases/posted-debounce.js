// hosts: node10 node18 node browser
// A debounce that is called in bursts.
function debounce(fn, ms) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => fn.apply(this, args), ms);
  };
}
const search = debounce((text) => console.log('search', text), 30);
const type = (text, at) => setTimeout(() => { console.log('typed', text); search(text); }, at);
type('a', 0);
type('ab', 12);
type('abc', 24);
type('x', 80);
