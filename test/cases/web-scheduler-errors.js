// hosts: browser
const controller = new TaskController();
controller.signal.onprioritychange = () => {
  try {
    controller.setPriority('background');
  } catch (error) {
    console.log(error.name);
  }
};
controller.setPriority('background');
const wrong = [{ delay: -1 }, { delay: NaN }, { delay: 2 ** 53 }, { priority: null }, { signal: {} }, 3, { delay: -0.5 }];
wrong.forEach((options, index) => {
  scheduler.postTask(() => console.log(index, 'ran'), options).catch((error) => console.log(index, error.name));
});
