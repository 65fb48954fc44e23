// hosts: browser
// Input: key a, key Enter
// What does a controlled field hold in onChange, and when does a transition render?
import { type ChangeEvent, type FormEvent, useEffect, useState, useTransition } from 'react';
import { createRoot } from 'react-dom/client';

function Search() {
  const [text, setText] = useState('');
  const [query, setQuery] = useState('');
  const [isPending, startTransition] = useTransition();
  useEffect(() => console.log(`committed text=${text} query=${query} pending=${isPending}`));
  function onChange({ target }: ChangeEvent<HTMLInputElement>) {
    setText(target.value.toUpperCase());
    startTransition(() => setQuery(target.value));
    console.log(`onChange value=${target.value} state=${text}`);
  }
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    console.log('submit', text);
  }
  return (
    <form onSubmit={onSubmit}>
      <input autoFocus value={text} onChange={onChange} onKeyDown={(event) => console.log('key', event.key, event.keyCode)} />
    </form>
  );
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<Search />);
