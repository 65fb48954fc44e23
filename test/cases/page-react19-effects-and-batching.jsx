// hosts: browser
// Input: click button
// When does an effect run after a click, and after a timer? Are updates in a timer batched?
import { useEffect, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const shown = () => document.querySelector('button').textContent;

function Child({ count }) {
  useLayoutEffect(() => console.log('child layout effect', count), [count]);
  useEffect(() => {
    console.log('child effect', count);
    return () => console.log('child cleanup', count);
  }, [count]);
  return count;
}

function Counter() {
  const [count, setCount] = useState(0);
  console.log('render', count);
  useEffect(() => console.log('parent effect', count), [count]);
  function onClick() {
    queueMicrotask(() => console.log('job queued before setCount sees', shown()));
    setCount((old) => old + 1);
    queueMicrotask(() => console.log('job queued after setCount sees', shown()));
    setTimeout(() => {
      flushSync(() => setCount(10));
      console.log('after flushSync', shown());
      setCount((old) => old + 1);
      setCount((old) => old + 1);
      queueMicrotask(() => console.log('job in the timer sees', shown()));
    }, 50);
  }
  return (
    <button onClick={onClick}>
      <Child count={count} />
    </button>
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<Counter />);
console.log('script ends');
