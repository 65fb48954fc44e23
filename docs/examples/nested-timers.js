function nest(level) {
  if (level < 20) setTimeout(nest, 0, level + 1);
  else console.log('20 zero timers');
}
nest(0);
setTimeout(() => console.log('one 40 ms timer'), 40);
