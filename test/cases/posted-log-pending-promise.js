// hosts: node10 node18 node
// "Why does my function return Promise { <pending> }?"
async function getUser() {
  await new Promise((resolve) => setTimeout(resolve, 5));
  return { id: 1, name: 'Ada', tags: ['admin', 'dev'] };
}
const user = getUser();
console.log(user);
console.log([1, 2].map(async (n) => n * 2));
user.then((value) => {
  console.log(value);
  console.log('%s has %d tags', value.name, value.tags.length);
});
const results = [];
setTimeout(() => { results.push('late'); console.log(results); }, 30);
console.log(results, new Map([['a', 1]]), new Set([1]), undefined, null);
