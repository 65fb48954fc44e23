// A note is a line that every runner lets through as it is, in the order in which it was written.
exports.note = (text) => void require('node:fs').writeSync(1, `@${text}\n`);
exports.noting = (text) => () => exports.note(text);
exports.sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
exports.never = () => new Promise(() => {});
exports.raise = () => {
  throw new Error('on purpose');
};
exports.block = (milliseconds) => {
  for (const end = Date.now() + milliseconds; Date.now() < end; );
};
