import assert from 'node:assert/strict';
import { test } from 'node:test';
import { busy, outputOf, racesOf, runPage } from './page.js';

const paints = { args: ['--paints', '--body', '<p id="note">idle</p>'] };
const painted = (text) => `[paint] #note { text: "${text}" }`;
const hidden = { args: ['--hidden'] };
const seconds = 'const at = (name) => console.log(name, Math.round(performance.now() / 100) / 10);';

test('a write that a microtask replaces is never painted', async () => {
  const source = "note.textContent = 'busy'; queueMicrotask(() => { note.textContent = 'done'; });";
  assert.deepEqual((await racesOf(source, paints)).outputs, [painted('done')]);
});

test('a write that a zero timer replaces is sometimes painted', async () => {
  const source = "note.textContent = 'busy'; setTimeout(() => { note.textContent = 'done'; });";
  const { outputs } = await racesOf(source, paints);
  assert.deepEqual(outputs, [painted('done'), `${painted('busy')} | ${painted('done')}`]);
});

test('a write that the second frame replaces is always painted', async () => {
  const source = `note.textContent = 'busy';
    requestAnimationFrame(() => requestAnimationFrame(() => { note.textContent = 'done'; }));`;
  assert.deepEqual((await racesOf(source, paints)).outputs, [`${painted('busy')} | ${painted('done')}`]);
});

test('a paint lists styles, classes and what has gone', async () => {
  const source = `note.style.backgroundColor = 'red'; note.classList.add('on');
    setTimeout(() => { note.style.backgroundColor = ''; }, 100);
    setTimeout(() => { note.hidden = true; }, 200);`;
  assert.equal(
    await outputOf(source, paints),
    '[paint] #note { class: "on"; background-color: red } | [paint] #note { background-color: unset } | [paint] #note gone',
  );
});

test('--refresh-rate sets the step between timestamps', async () => {
  const source = `const frame = () => new Promise(requestAnimationFrame);
    await frame();
    const first = await frame();
    console.log(Math.round((await frame()) - first));`;
  assert.equal(await outputOf(source), '17');
  assert.equal(await outputOf(source, { args: ['--refresh-rate', '144'] }), '7');
});

test('a counting loop to a billion drops frames, and the search still ends', async () => {
  const source = `let last, count = 0;
    requestAnimationFrame(function frame(stamp) {
      if (stamp - last > 100) console.log('dropped frames');
      last = stamp;
      if (++count === 2) setTimeout(() => { for (let i = 0; i < 1e9; i++); });
      if (count < 5) requestAnimationFrame(frame);
    });`;
  const { outputs, complete } = await racesOf(source);
  assert.deepEqual({ outputs, complete }, { outputs: ['dropped frames'], complete: true });
});

test('an endless microtask chain is reported as starving rendering', async () => {
  const source = "requestAnimationFrame(() => console.log('frame')); (function again() { queueMicrotask(again); })();";
  const { stdout, stderr } = await runPage(source, { args: ['--max-microtasks', '1000'] });
  assert.equal(stdout, '');
  assert.match(stderr, /microtask queue never empties, which starves tasks and rendering/);
});

test("a hidden page's timers wait a second, but for Chromium's first zero timers, and its messages do not", async () => {
  const source = `${seconds} console.log(document.visibilityState);
    setTimeout(at, 0, 'zero'); setTimeout(at, 10, 'ten'); setTimeout(at, 1200, 'long');
    onmessage = () => at('message'); postMessage('', '*');`;
  assert.equal(await outputOf(source, hidden), 'hidden | zero 0 | message 0 | ten 1 | long 2');
  assert.equal(
    await outputOf(source, { host: 'firefox', ...hidden }),
    'hidden | message 0 | zero 1 | ten 1 | long 1.2',
  );
});

test("a hidden page's timers that wake together keep the order of their deadlines", async () => {
  const source = 'for (const delay of [500, 100]) setTimeout(console.log, delay, delay);';
  for (const host of ['chromium', 'firefox']) assert.equal(await outputOf(source, { host, ...hidden }), '100 | 500');
});

test('a hidden page has no frames in Chromium, and ever fewer in Firefox', async () => {
  const source = `${seconds} let count = 0;
    requestAnimationFrame(function frame() { at('frame'); if (++count < 5) requestAnimationFrame(frame); });`;
  assert.equal(await outputOf(source, hidden), '');
  assert.equal(
    await outputOf(source, { host: 'firefox', ...hidden }),
    'frame 0 | frame 1 | frame 2 | frame 4 | frame 8',
  );
});

test("a hidden page's idle callback runs at once in Chromium and after a second in Firefox", async () => {
  const source = `${seconds} requestIdleCallback(() => at('idle'));`;
  assert.equal(await outputOf(source, hidden), 'idle 0');
  assert.equal(await outputOf(source, { host: 'firefox', ...hidden }), 'idle 1');
});

test('hiding holds frames and timers back until the page is shown again', async () => {
  const source = `${seconds} setTimeout(at, 200, 'timer');
    document.onvisibilitychange = () => {
      at(document.visibilityState);
      if (document.hidden) requestAnimationFrame(() => at('frame'));
    };`;
  const output = await outputOf(source, { args: ['--input', 'hide @100ms', '--input', 'show @500ms'] });
  assert.equal(output, 'hidden 0.1 | visible 0.5 | frame 0.5 | timer 0.5');
});

test('an idle callback is told when its time has run out', async () => {
  const source = `${busy} requestIdleCallback((deadline) => {
    let slices = 0;
    for (; deadline.timeRemaining() > 0; slices++) busy(11);
    console.log(slices);
  });`;
  assert.equal(await outputOf(source), '5');
});

test('the order of two elements whose transitions end together is a gap in Chromium alone', async () => {
  const source = `document.body.innerHTML = '<style>p { transition: opacity 20ms } .on p { opacity: 0 }</style><p>a<p>b';
    document.body.offsetWidth;
    document.body.className = 'on';
    addEventListener('transitionend', ({ target }) => console.log(target.textContent));`;
  assert.match((await racesOf(source, { host: 'chromium' })).gaps[0].what, /chance order of elements/);
  const { gaps, outputs } = await racesOf(source, { host: 'firefox' });
  assert.deepEqual({ gaps, outputs }, { gaps: [], outputs: ['a | b'] });
});
