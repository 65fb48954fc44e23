// `RegExp.$1` and its kin. Keeping them slows every match down, so this loads only for a source that names one.
const plainExec = RegExp.prototype.exec;
let last: RegExpExecArray | undefined;

RegExp.prototype.exec = function exec(text) {
  const match = plainExec.call(this, text);
  last = match ?? last;
  return match;
};

const readers: Record<string, (match: RegExpExecArray) => string | undefined> = {
  $_: (match) => match.input,
  input: (match) => match.input,
  lastParen: (match) => match.slice(1).pop(),
  leftContext: (match) => match.input.slice(0, match.index),
  rightContext: (match) => match.input.slice(match.index + match[0].length),
};
for (const [group, name] of ['lastMatch', '$1', '$2', '$3', '$4', '$5', '$6', '$7', '$8', '$9'].entries()) {
  readers[name] = (match) => match[group];
}
for (const [name, read] of Object.entries(readers)) {
  Object.defineProperty(RegExp, name, { get: () => (last && read(last)) ?? '', configurable: true });
}

export {};
