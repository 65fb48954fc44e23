// hosts: browser
const frame = document.createElement('iframe');
frame.srcdoc = `<p>inside</p>
  <script>
    const name = 'frame';
    function greet() { return document.querySelector('p').textContent; }
    onload = () => console.log('load inside');
    onerror = () => console.log('error inside') ?? true;
    addEventListener('message', ({ data, source }) => {
      console.log('frame hears', data, source === parent);
      source.postMessage('answer', '*');
      setInterval(() => console.log('never'), 50);
    });
  </script>
  <script>console.log(greet(), window !== window.parent); missing();</script>`;
frame.onload = () => {
  console.log('load', frame.contentWindow.greet(), typeof greet, frame.contentDocument.readyState);
  frame.contentWindow.postMessage('question', '*');
};
onmessage = ({ data, source }) => {
  console.log('page hears', data, source === frame.contentWindow);
  frame.remove();
};
document.body.append(frame);
console.log('appended', frame.contentDocument.body.childNodes.length);
