// The page in which `verify` runs a script: in a task of its own, once the page is loaded and idle, at a random point
// of the frame. It reports what was printed on the browser's own output, then reloads for the next run.
{
  const SILENCE = 200;
  const FRAME = 17;
  // Each browser draws objects in its own way, so they are not compared.
  const OBJECT = '\uFFFC';

  const { url = '', type, duration, warmUps } = document.scripts[0].dataset;
  const later = setTimeout.bind(window);
  const report = Reflect.get(window, 'dump')?.bind(window) ?? console.info.bind(console);
  const { stringify } = JSON;
  /** @type {string[]} */
  const lines = [];

  /** @param {unknown} value */
  const show = (value) => {
    if (Object(value) === value) return OBJECT;
    if (typeof value === 'bigint') return `${value}n`;
    return Object.is(value, -0) ? '-0' : String(value);
  };

  /** @param {unknown[]} values */
  const print = (...values) => {
    const formatted = values.length > 1 && typeof values[0] === 'string' && /%[sdifoOc%]/.test(values[0]);
    lines.push(`${formatted ? OBJECT : values.map(show).join(' ')}\n`);
  };
  Object.assign(console, { log: print, info: print, debug: print });

  /** @param {number} printed */
  const finishWhenSilent = (printed) => {
    if (lines.length > printed) {
      later(finishWhenSilent, SILENCE, lines.length);
      return;
    }
    report(`\nphaseloop-run ${stringify(lines.join(''))}\n`);
    location.reload();
  };

  const runScript = () => {
    const script = Object.assign(document.createElement('script'), { src: url, type });
    script.onload = () => later(finishWhenSilent, Number(duration), -1);
    document.head.append(script);
  };

  addEventListener('load', () => {
    // A browser that has just started is too busy to be typical.
    const loads = Number(window.name) + 1;
    window.name = String(loads);
    if (loads <= Number(warmUps)) later(() => location.reload(), SILENCE);
    else later(runScript, FRAME * (2 + Math.random()));
  });
}
