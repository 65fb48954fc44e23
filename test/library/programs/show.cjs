/** Prints what each action returns, or the name, code and message of what it throws. */
module.exports = (...actions) => {
  for (const action of actions) {
    try {
      console.log(action());
    } catch (error) {
      console.log(`${error.name} ${error.code}: ${error.message}`);
    }
  }
};
