for (const name of ['a', 'b']) {
  setTimeout(() => {
    console.log('timer', name);
    Promise.resolve().then(() => console.log('then', name));
  });
}
