setTimeout(() => console.log('queued first'));
scheduler.postTask(() => console.log('queued second'), { priority: 'user-blocking' });
