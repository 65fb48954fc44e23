// hosts: node10 node18 node
// The client aborts in the middle of a response. Only since Node 15 is that an error.
const http = require('http');
const watch = (name, emitter, events) => events.forEach((event) => emitter.on(event, () => console.log(name, event)));

const server = http.createServer((request, response) => {
  watch('request', request, ['aborted', 'close']);
  watch('response', response, ['finish', 'close']);
  response.write('a');
});

server.listen(0, '127.0.0.1', () => {
  const question = http.get({ host: '127.0.0.1', port: server.address().port }, (answer) => {
    watch('answer', answer, ['aborted', 'error', 'end', 'close']);
    answer.on('data', () => {
      question.abort();
      server.close(() => console.log('server closed'));
    });
  });
  watch('question', question, ['close']);
});
