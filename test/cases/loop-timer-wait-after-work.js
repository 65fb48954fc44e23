// hosts: node10 node18 node
// Whether poll's wait for the next timer allows for the time that the last timer took.
const start = Date.now();
setTimeout(() => {
  console.log('busy');
  for (const end = Date.now() + 200; Date.now() < end; );
}, 20);
setTimeout(() => console.log(Date.now() - start < 420 ? 'on time' : 'late by the work'), 300);
