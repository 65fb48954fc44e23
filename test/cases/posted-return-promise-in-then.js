// hosts: node10 node18 node browser
// "Why is 4 printed after 3?"
Promise.resolve().then(() => {
  console.log(0);
  return Promise.resolve(4);
}).then((result) => console.log(result));
Promise.resolve().then(() => console.log(1)).then(() => console.log(2)).then(() => console.log(3))
  .then(() => console.log(5)).then(() => console.log(6));
