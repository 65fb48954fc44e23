import assert from 'node:assert/strict';
import { test } from 'node:test';
import { phaseloop } from '../support/phaseloop.js';
import { busy, outputOf, racesOf, runPage } from './page.js';

const withInput = (body, ...inputs) => ({ args: ['--body', body, ...inputs.flatMap((input) => ['--input', input])] });
const button = '<div id="outer"><button id="go"></button></div>';

test("microtasks run between the listeners of a user's click, and not of click()", async () => {
  const listeners = `for (const node of [go, outer]) node.onclick = (event) => {
    console.log(node.id, event.isTrusted);
    queueMicrotask(() => console.log('job'));
  };`;
  assert.equal(await outputOf(listeners, withInput(button, 'click #go')), 'go true | job | outer true | job');
  assert.equal(await outputOf(`${listeners} go.click();`, withInput(button)), 'go false | outer false | job | job');
});

test('a click overtakes the timers and messages that are waiting', async () => {
  const source = `${busy} go.onclick = onmessage = (event) => console.log(event.type);
    setTimeout(() => console.log('timer')); postMessage('', '*'); busy(20);`;
  assert.equal(await outputOf(source, withInput(button, 'click #go @10ms')), 'click | timer | message');
});

test('a frame that a click requests comes before its zero timer', async () => {
  const source = `go.onclick = () => {
    setTimeout(() => console.log('timer'));
    requestAnimationFrame(() => console.log('frame'));
  };`;
  for (const host of ['chromium', 'firefox']) {
    assert.equal(await outputOf(source, { host, ...withInput(button, 'click #go') }), 'frame | timer');
  }
});

test('a click races a timer that is due at about its time', async () => {
  const source = "go.onclick = () => console.log('click'); setTimeout(() => console.log('timer'), 12);";
  const { outputs } = await racesOf(source, withInput(button, 'click #go @10ms'));
  assert.deepEqual(outputs, ['click | timer', 'timer | click']);
});

test('a click focuses a field, and keys then type into it and submit its form', async () => {
  const source = `for (const type of ['focusin', 'keydown', 'input', 'submit']) {
    document.addEventListener(type, (event) => {
      if (type === 'submit') event.preventDefault();
      console.log(type, event.key ?? field.value);
    });
  }`;
  const output = await outputOf(
    source,
    withInput('<form><input id="field"></form>', 'click input', 'key é', 'key Enter'),
  );
  assert.equal(output, 'focusin  | keydown é | input é | keydown Enter | submit é');
});

test('a frame announces a resize, then merged scrolls, then media queries, ahead of its callbacks and observers', async () => {
  const source = `${busy}
    new ResizeObserver(([entry]) => console.log('observer', entry.contentRect.width)).observe(document.body);
    matchMedia('(max-width: 600px)').onchange = (event) => console.log('query', event.matches);
    onscroll = () => console.log('scroll', scrollY);
    onresize = () => {
      console.log('resize', innerWidth);
      requestAnimationFrame(() => console.log('frame'));
    };
    setTimeout(busy, 90, 20);`;
  const output = await outputOf(source, withInput('', 'scroll 10 @95ms', 'scroll 20 @96ms', 'resize 500x400 @97ms'));
  assert.equal(output, 'observer 1280 | resize 500 | scroll 20 | query true | frame | observer 500');
});

test('scrolling brings an element into view of an IntersectionObserver', async () => {
  const source = 'new IntersectionObserver(([entry]) => console.log(entry.isIntersecting)).observe(last);';
  const body = '<div style="height: 2000px"></div><p id="last">end</p>';
  assert.equal(await outputOf(source, withInput(body, 'scroll 500', 'scroll 1400')), 'false | true');
});

test('fullscreen needs a gesture, and comes with a frame', async () => {
  const source = `const enter = () => outer.requestFullscreen().then(() => console.log('in'), (error) => console.log(error.name));
    document.onfullscreenchange = () => console.log(document.fullscreenElement.id);
    go.onclick = enter; enter();`;
  assert.equal(await outputOf(source, withInput(button, 'click #go')), 'TypeError | outer | in');
});

test('an input that finds no element says so', async () => {
  const { stderr, exitCode } = await runPage('', withInput(button, 'click #gone'));
  assert.match(stderr, /nothing in the page matches #gone/);
  assert.equal(exitCode, 0);
});

test('wrong page flags are usage errors', async () => {
  for (const [args, message] of [
    [['--input', 'tap #go'], /'tap #go': the actions are/],
    [['--refresh-rate', '0'], /--refresh-rate/],
    [['--host', 'node', '--hidden'], /--hidden needs a browser/],
  ]) {
    const { stderr, exitCode } = await phaseloop([...args, '-e', '0']);
    assert.match(stderr, message);
    assert.equal(exitCode, 2);
  }
});
