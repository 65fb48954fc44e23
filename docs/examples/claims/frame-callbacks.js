requestAnimationFrame(() => {
  setTimeout(() => console.log('timer'));
  Promise.resolve().then(() => console.log('job'));
});
requestAnimationFrame(() => console.log('second frame callback'));
