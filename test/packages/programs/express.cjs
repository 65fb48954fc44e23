// hosts: node
// Middleware, a JSON body, an async route that fails, and a path that nothing serves.
const express = require('express');

const app = express();
app.use((request, response, next) => {
  console.log(request.method, request.url);
  process.nextTick(() => console.log('tick'));
  response.on('finish', () => console.log('finish', response.statusCode));
  next();
  console.log('after next');
});
app.post('/sum/:start', express.json(), (request, response) => {
  response.json({ sum: request.body.reduce((a, b) => a + b, Number(request.params.start)) });
});
app.get('/fail', async () => {
  throw new Error('broken');
});
app.use((error, _request, response, _next) => response.status(500).send(error.message));

const server = app.listen(0, '127.0.0.1', async () => {
  const call = async (path, options) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
    console.log(response.status, (await response.text()).slice(0, 15));
  };
  await call('/sum/10', { method: 'POST', body: '[1,2]', headers: { 'content-type': 'application/json' } });
  await call('/fail');
  await call('/nowhere');
  server.close(() => console.log('closed'));
});
