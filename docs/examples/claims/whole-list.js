const block = (ms) => {
  for (const start = Date.now(); Date.now() - start < ms; );
};
setTimeout(() => console.log('due at 10'), 10);
setTimeout(() => console.log('due at 20'), 20);
block(30);
setTimeout(() => console.log('due at 40'), 10);
block(30);
