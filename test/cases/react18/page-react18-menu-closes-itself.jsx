// hosts: browser
// Input: click #open
// Why does a menu that listens for clicks outside it close as soon as it opens?
import React from 'react';
import { createPortal } from 'react-dom';
import { createRoot } from 'react-dom/client';

function Menu({ onClose }) {
  React.useEffect(() => {
    console.log('menu listens to the document');
    document.addEventListener('click', onClose);
    return () => {
      console.log('menu stops listening');
      document.removeEventListener('click', onClose);
    };
  }, [onClose]);
  return createPortal(<ul ref={(node) => console.log('ref', node?.tagName ?? 'cleared')} />, document.body);
}

function App() {
  const [isOpen, setOpen] = React.useState(false);
  const close = React.useCallback(() => {
    console.log('document click closes the menu');
    setOpen(false);
  }, []);
  console.log('render', isOpen);
  return (
    <div onClickCapture={() => console.log('React capture')}>
      <button id="open" ref={listen} onClick={() => setOpen(true)}>
        Open
      </button>
      {isOpen && <Menu onClose={close} />}
    </div>
  );
}

function listen(button) {
  button?.addEventListener('click', () => console.log('native listener'));
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<App />);
