Promise.allSettled([1]).then(console.log);
