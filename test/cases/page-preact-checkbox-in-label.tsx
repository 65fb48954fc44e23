// hosts: browser
// Input: click span
// Why does a click on a label run its handler twice?
import { render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

function Choice() {
  const [isOn, setOn] = useState<boolean>(false);
  useLayoutEffect(() => console.log('committed', isOn));
  return (
    <label onClick={(event) => console.log('label handler for', (event.target as Element).localName)}>
      <input
        type="checkbox"
        checked={isOn}
        onFocus={() => console.log('focus')}
        onChange={({ currentTarget }) => setOn(currentTarget.checked)}
      />
      <span>Agree</span>
    </label>
  );
}

render(<Choice />, document.body);
