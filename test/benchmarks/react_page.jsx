import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [count, setCount] = useState(0);
  useEffect(() => {
    console.log('effect', count);
    if (count > 0) return;
    setTimeout(() => setCount(1));
    requestAnimationFrame(() => console.log('frame'));
  }, [count]);
  return <p>{count}</p>;
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<App />);
setTimeout(() => console.log('timer'));
