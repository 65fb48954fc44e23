// What runs in the page, ahead of its scripts. It is sent as text, so it can use nothing outside itself.
import type { Point } from './browser.ts';

export interface Printed {
  /** With every value turned into a string. */
  plain: string;
  /** With U+FFFC for each object and format string, which every browser draws in its own way. */
  masked: string;
}

export interface Probe {
  /** Leaves nothing for the next page to find. */
  leaveFor(url: string): void;
  parsesAsScript(source: string): boolean;
  /** Runs a script in a task of its own, at a random point of the frame. */
  insert(url: string, type: string, body: string): void;
  /** Whether the script could be loaded. */
  whenRun(): Promise<boolean>;
  middleOf(selector: string): Point | null;
  whenSilent(silence: number): Promise<Printed & { historyLength: number }>;
}

export function installProbe(key: string): void {
  const FRAME = 17;
  const STALL = 100;
  const OBJECT = '\uFFFC';
  // The page may replace any of these, as zone.js and fake timers do.
  const NativePromise = Promise;
  const later = setTimeout.bind(window);
  const now = performance.now.bind(performance);
  const printed: Printed = { plain: '', masked: '' };
  let lastPrint = 0;
  let hasRun = Promise.resolve(true);

  function plainly(value: unknown): string {
    try {
      return String(value);
    } catch {
      return OBJECT;
    }
  }

  function masked(value: unknown): string {
    if (Object(value) === value) return OBJECT;
    if (typeof value === 'bigint') return `${value}n`;
    return Object.is(value, -0) ? '-0' : String(value);
  }

  function print(...values: unknown[]): void {
    const isFormatted = values.length > 1 && typeof values[0] === 'string' && /%[sdifoOc%]/.test(values[0]);
    printed.plain += `${values.map(plainly).join(' ')}\n`;
    printed.masked += `${isFormatted ? OBJECT : values.map(masked).join(' ')}\n`;
    lastPrint = now();
  }

  function showDialog<Answer>(message: unknown, answer: Answer): Answer {
    console.log(String(message));
    return answer;
  }

  /** Looks inside open shadow trees if nothing outside them matches. */
  function find(selector: string, root: ParentNode): Element | null {
    let found = root.querySelector(selector);
    for (const { shadowRoot } of root.querySelectorAll('*')) found ??= shadowRoot && find(selector, shadowRoot);
    return found;
  }

  const probe: Probe = {
    leaveFor(url) {
      if (location.protocol === 'http:') {
        localStorage.clear();
        sessionStorage.clear();
        for (const cookie of document.cookie.split(';')) Reflect.set(document, 'cookie', `${cookie}; max-age=0`);
      }
      window.name = '';
      later(() => location.replace(url));
    },
    parsesAsScript(source) {
      try {
        return Boolean(new Function(source.replace(/^\uFEFF?#!/, '//')));
      } catch {
        return false;
      }
    },
    insert(src, type, body) {
      if (body) document.body.innerHTML = body;
      hasRun = new NativePromise((resolve) => {
        const script = Object.assign(document.createElement('script'), type ? { src, type } : { src });
        script.onload = () => resolve(true);
        script.onerror = () => resolve(false);
        later(() => document.head.append(script), FRAME * (2 + Math.random()));
      });
    },
    whenRun: () => hasRun,
    middleOf(selector) {
      const element = find(selector, document);
      if (!element) return null;
      element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const middle = (from: number, to: number, most: number) =>
        Math.floor((Math.max(from, 0) + Math.min(to, most)) / 2);
      return right > left && bottom > top
        ? { x: middle(left, right, innerWidth), y: middle(top, bottom, innerHeight) }
        : null;
    },
    async whenSilent(silence) {
      // A page that was stalled is not silent: what fell due meanwhile gets its turn first.
      for (let isLate = true; isLate || now() < lastPrint + silence; ) {
        const due = Math.max(now() + 2 * FRAME, lastPrint + silence);
        await new NativePromise((resolve) => later(resolve, due - now() + 1));
        isLate = now() > due + STALL;
      }
      return { ...printed, historyLength: history.length };
    },
  };

  const outermost = window.frameElement && Reflect.get(window.parent, Symbol.for(key));
  const log: typeof print = outermost?.print ?? print;
  const call = async (name: keyof Probe, args: unknown[]) =>
    JSON.stringify(await Reflect.apply(probe[name], probe, args));
  Object.defineProperty(window, Symbol.for(key), { value: { call, print: log } });
  Object.assign(console, { log, info: log, debug: log });
  Object.assign(window, {
    alert: (message: unknown = '') => showDialog(message, undefined),
    confirm: (message: unknown = '') => showDialog(message, true),
    prompt: (message: unknown = '', suggestion: unknown = '') => showDialog(message, String(suggestion)),
  });
}
