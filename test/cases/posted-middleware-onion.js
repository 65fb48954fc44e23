// hosts: node10 node18 node browser
// Middleware in the onion model, where one layer forgets to await.
const compose = (layers) => function run(i = 0) {
  return Promise.resolve(layers[i] && layers[i](() => run(i + 1)));
};
compose([
  async (next) => { console.log('1 in'); await next(); console.log('1 out'); },
  async (next) => { console.log('2 in'); next(); console.log('2 out'); },
  async (next) => { console.log('3 in'); await new Promise((r) => setTimeout(r, 5)); await next(); console.log('3 out'); },
])().then(() => console.log('response sent'));
