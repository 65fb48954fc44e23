// hosts: node10 node18 node
// When each side of an exchange closes. The first answer is given at once, and the second once the request is read.
const http = require('http');
const watch = (name, emitter, events) => events.forEach((event) => emitter.on(event, () => console.log(name, event)));

const server = http.createServer((request, response) => {
  watch('request', request, ['end', 'close']);
  watch('response', response, ['finish', 'close']);
  request.resume();
  if (request.url === '/first') response.end('a');
  else request.on('end', () => response.end('b'));
});

const agent = new http.Agent({ keepAlive: true });
function get(path, done) {
  const question = http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, (answer) => {
    watch('answer', answer, ['end', 'close']);
    answer.resume().on('end', () => setImmediate(done));
  });
  watch('question', question, ['close']);
}

server.listen(0, '127.0.0.1', () =>
  get('/first', () =>
    get('/second', () => {
      agent.destroy();
      server.close();
    }),
  ),
);
