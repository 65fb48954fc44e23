const { mustCall } = require('.');

module.exports = class Countdown {
  constructor(remaining, whenDone) {
    this.remaining = remaining;
    this.whenDone = mustCall(whenDone);
  }

  dec() {
    if (--this.remaining === 0) this.whenDone();
    return this.remaining;
  }
};
