// hosts: browser
document.body.innerHTML = `<style>
  :root { --time: 900ms; }
  p { transition: all var(--time); opacity: 1.0; }
  #slow.on { transition-duration: 100ms !important; }
  .on { opacity: .5; background: red; margin: 0 2px; height: 9px; cursor: pointer; }
  @media (max-width: 100px) { .on { color: blue; } }
  .closed p { display: none; }
</style><p id="slow">a</p><div id="box"><p id="cut">b</p></div>`;
for (const type of ['transitionrun', 'transitionend', 'transitioncancel']) {
  addEventListener(type, ({ target, propertyName }) => {
    if (target === slow || propertyName === 'opacity') console.log(type, target.id, propertyName);
  });
}
cut.ontransitionstart = () => box.classList.add('closed');
console.log(getComputedStyle(slow).transitionDuration);
slow.addEventListener('transitionend', () => cut.classList.add('on'), { once: true });
slow.className = 'on';
