// hosts: node10 node18 node
// Without await, the rejection passes the catch block by.
process.on('unhandledRejection', (reason) => console.log('unhandled:', reason.message));
const save = async (name) => { throw new Error(`cannot save ${name}`); };
async function careless() {
  try { save('a'); console.log('saved?'); } catch (error) { console.log('never'); }
}
async function returned() {
  try { return save('b'); } catch (error) { console.log('never'); }
}
async function awaited() {
  try { return await save('c'); } catch (error) { console.log('caught:', error.message); }
}
careless();
returned().catch((error) => console.log('caller:', error.message));
awaited().then(() => console.log('awaited done'));
setImmediate(() => console.log('immediate'));
