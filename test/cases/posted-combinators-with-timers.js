// hosts: node16 node18 node browser
// all, race, any and allSettled over the same three tasks.
const after = (ms, value) => new Promise((resolve, reject) =>
  setTimeout(() => (value instanceof Error ? reject(value) : resolve(value)), ms));
const tasks = [after(45, 'slow'), after(5, new Error('early')), after(25, 'quick')];
Promise.allSettled(tasks).then((all) => console.log('allSettled', all.map((r) => r.status).join()));
Promise.any(tasks).then((value) => console.log('any', value));
Promise.race(tasks).catch((error) => console.log('race', error.message));
Promise.all(tasks).then(() => console.log('never'), (error) => console.log('all', error.message));
Promise.any([]).catch((error) => console.log(error.name, error.errors.length));
