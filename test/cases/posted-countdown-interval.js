// hosts: node10 node18 node browser
// A countdown that clears itself, and `this` lost in a callback.
const clock = {
  left: 3,
  start() {
    const id = setInterval(() => {
      console.log(this.left--);
      if (this.left === 0) {
        clearInterval(id);
        Promise.resolve().then(() => console.log('lift-off'));
        console.log('cleared');
      }
    }, 15);
    setTimeout(function () { console.log('left is', this.left); }, 0);
  },
};
clock.start();
