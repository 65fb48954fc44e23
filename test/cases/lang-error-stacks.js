// hosts: node10 node18 node
// A stack starts with a header made when it is first read, and captureStackTrace hides the frames of a helper.
const header = (error) => error.stack.split('\n')[0];
const top = (error) => /at (\w+) .*:(\d+):\d+/.exec(error.stack.split('\n')[1]).slice(1).join(' line ');
class HttpError extends Error {
  constructor(message) {
    super(message);
    this.name = 'HttpError';
  }
}
function request() { return new HttpError('404'); }
console.log(header(request()), top(request()));

function helper() {
  const holder = { name: 'Holder', message: 'held' };
  Error.captureStackTrace(holder, helper);
  return holder;
}
function caller() { return helper(); }
console.log(header(caller()), top(caller()), Object.keys(caller()).join());

Error.stackTraceLimit = 0;
console.log(new RangeError('bare').stack, TypeError('called') instanceof Error);
Error.stackTraceLimit = 10;
Error.prepareStackTrace = (error, sites) => [sites[0].getFunctionName(), sites[0].getLineNumber(), sites[0].getFileName() === __filename];
console.log(caller().stack.join());
