// hosts: browser
// A continuation of normal priority goes ahead of a user-visible task, and a background one behind it.
async function report(name) {
  let overtaken = false;
  const task = scheduler.postTask(() => (overtaken = true));
  await scheduler.yield();
  console.log(name, overtaken ? 'inherits' : 'does not inherit');
  await task;
}
requestIdleCallback(async () => {
  await report('the idle callback');
  await new Promise((resolve) => setTimeout(resolve));
  await report('its continuation');
});
