// hosts: browser
// A controller moves its waiting tasks to a new priority, and aborting rejects them.
const moved = new TaskController({ priority: 'background' });
const aborted = new TaskController();
moved.signal.onprioritychange = event => console.log('was', event.previousPriority);
scheduler.postTask(() => console.log('user-visible'));
scheduler.postTask(() => console.log('moved'), { signal: moved.signal });
scheduler.postTask(() => console.log('never'), { signal: aborted.signal }).catch(error => console.log(error.name));
scheduler.postTask(() => 'delayed', { delay: 20, priority: 'user-blocking' }).then(value => console.log(value));
moved.setPriority('user-blocking');
aborted.abort();
