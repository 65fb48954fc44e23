// hosts: browser
const controller = new TaskController();
const first = TaskSignal.any([], { priority: controller.signal });
const second = TaskSignal.any([], { priority: first });
console.log(first.priority, TaskSignal.any([], { priority: 'background' }).priority);
for (const [name, signal] of Object.entries({ second, first, source: controller.signal })) {
  signal.onprioritychange = (event) => {
    event.stopImmediatePropagation();
    console.log(name, event.previousPriority, first.priority, second.priority);
  };
}
scheduler.postTask(() => console.log('moved to the background'), { signal: second });
scheduler.postTask(() => console.log('user-visible'));
controller.setPriority('background');
controller.abort();
