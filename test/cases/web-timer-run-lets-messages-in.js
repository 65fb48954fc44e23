// hosts: browser
onmessage = ({ data }) => console.log(data);
for (let number = 1; number <= 9; number++) {
  setTimeout(() => {
    console.log(number);
    if (number > 1) return;
    postMessage('first message');
    postMessage('second message');
  }, 1);
}
for (const end = performance.now() + 10; performance.now() < end; );
