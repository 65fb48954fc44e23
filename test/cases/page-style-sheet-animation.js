// hosts: browser
const sheet = new CSSStyleSheet();
sheet.replaceSync(`@keyframes fade { to { opacity: 0; } }
  :host(.on) p { animation: fade 50ms linear 2, unknown 10ms; }`);
const host = document.body.appendChild(document.createElement('div'));
const root = host.attachShadow({ mode: 'open' });
root.adoptedStyleSheets = [sheet];
root.innerHTML = '<p>a</p>';
for (const type of ['animationstart', 'animationiteration', 'animationend']) {
  root.addEventListener(type, (event) => console.log(type, event.animationName, event.elapsedTime));
}
host.className = 'on';
