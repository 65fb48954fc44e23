// `RegExp.$1` and its kin. Keeping them slows every match down, so this loads only for a source that names one.
const plainExec = RegExp.prototype.exec;
let last: RegExpExecArray | undefined;

RegExp.prototype.exec = function exec(text) {
  const match = plainExec.call(this, text);
  last = match ?? last;
  return match;
};

for (const [group, name] of ['lastMatch', '$1', '$2', '$3', '$4', '$5', '$6', '$7', '$8', '$9'].entries()) {
  Object.defineProperty(RegExp, name, { get: () => last?.[group] ?? '', configurable: true });
}

export {};
