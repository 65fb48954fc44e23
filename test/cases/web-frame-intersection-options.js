// hosts: browser
const box = document.body.appendChild(document.createElement('div'));
box.style.height = '10px';
function attempt(options, property) {
  try {
    console.log(String(new IntersectionObserver(() => {}, options)[property]));
  } catch (error) {
    console.log(error.name);
  }
}
for (const threshold of [[], [1, '0.5'], 2, NaN]) attempt({ threshold }, 'thresholds');
for (const rootMargin of ['', '1px 2%', '0', '1em']) attempt({ rootMargin }, 'rootMargin');
new IntersectionObserver(([entry]) => console.log(entry.isIntersecting), { threshold: [] }).observe(box);
