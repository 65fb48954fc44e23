// hosts: browser
// Does useEffect wait for a frame, and does setState render at once?
import { render } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';

function App() {
  const [count, setCount] = useState(0);
  console.log('render', count);
  useLayoutEffect(() => console.log('layout effect', count));
  useEffect(() => {
    console.log('effect', count);
    if (count > 0) return;
    setCount(1);
    console.log('after setCount', document.body.textContent);
    queueMicrotask(() => console.log('job', document.body.textContent));
  });
  return <p>{count}</p>;
}

requestAnimationFrame(() => console.log('frame'));
render(<App />, document.body);
queueMicrotask(() => console.log('job after the first render'));
