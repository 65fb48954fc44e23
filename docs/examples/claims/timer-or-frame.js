setTimeout(() => console.log('timer'));
requestAnimationFrame(() => console.log('frame'));
