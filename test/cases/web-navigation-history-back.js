// hosts: browser
// pushState is synchronous and silent, while back() takes effect later than a zero timer.
addEventListener('popstate', event => console.log('popstate', event.state.page));
history.pushState({ page: 1 }, '');
history.pushState({ page: 2 }, '');
history.back();
console.log('after back()', history.state.page);
setTimeout(() => console.log('timer', history.state.page));
