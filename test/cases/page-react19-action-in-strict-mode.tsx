// hosts: browser
// Input: click button
// Why does an effect run twice? When do an optimistic value and the result of an action show?
import { StrictMode, useActionState, useEffect, useOptimistic } from 'react';
import { createRoot } from 'react-dom/client';

function Rename() {
  const [name, rename, isPending] = useActionState(async (_: string, data: FormData) => {
    const wanted = `${data.get('name')}`;
    console.log('action begins');
    showEarly(`${wanted}?`);
    await new Promise((resolve) => setTimeout(resolve, 60));
    console.log('action ends');
    return wanted;
  }, 'old');
  const [shown, showEarly] = useOptimistic(name);
  useEffect(() => {
    console.log('effect', shown, isPending);
    return () => console.log('cleanup', shown);
  }, [shown, isPending]);
  return (
    <form action={rename}>
      <input name="name" defaultValue="new" />
      <button>Save</button>
    </form>
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <StrictMode>
    <Rename />
  </StrictMode>,
);
