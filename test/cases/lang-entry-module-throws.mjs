// hosts: node12 node14 node16 node18 node
// An entry module's error reaches uncaughtException as a rejection some jobs later, unless the module ran at once.
let job = 0;
const count = () => ++job < 10 && queueMicrotask(count);
process.on('uncaughtException', (error, origin) => console.log(error.message, origin, 'after job', job));
process.on('unhandledRejection', () => console.log('unhandledRejection'));
queueMicrotask(count);
throw new Error('thrown');
