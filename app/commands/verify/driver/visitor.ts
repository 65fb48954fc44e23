// One tab, in which run after run gets a fresh page.
import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Tab, TabOpener } from './browser.ts';
import type { Input, Job } from './job.ts';
import { keyNamed } from './keys.ts';
import { installProbe, type Probe } from './probe.ts';
import { ORIGIN, type Site } from './site.ts';

const PROBE_KEY = 'phaseloop.probe';
const SILENCE = 200;
const WIDTH = 1280;
const HEIGHT = 720;

export const preload = `(${installProbe})('${PROBE_KEY}');`;

export class Visitor {
  readonly #openTab: TabOpener;
  readonly #site: Site;
  #tab: Tab | undefined;
  #onLoad = () => {};

  constructor(openTab: TabOpener, site: Site) {
    this.#openTab = openTab;
    this.#site = site;
  }

  /** A browser that has just started is too busy to be typical. */
  async warmUp(loads: number): Promise<void> {
    for (let load = 0; load < loads; load++) {
      await this.#load('/');
      await sleep(SILENCE);
      await this.#ask('whenSilent', 0);
    }
  }

  /** Gives what each run printed. */
  async *runs(job: Job): AsyncGenerator<string> {
    for (const { action, argument } of job.inputs ?? []) if (action === 'key') keyNamed(argument);
    this.#site.serve(dirname(job.path), job.translation);
    const name = basename(job.path);
    const source = this.#site.file(`/${name}`)?.body.toString();
    if (source === undefined) throw new Error(`cannot read ${job.path}`);
    if (!this.#tab) await this.#load('/');
    const isModule = job.kind === 'module' || (job.kind === 'script' && !(await this.#ask('parsesAsScript', source)));
    for (let run = 0; run < job.runs; run++) {
      try {
        yield await this.#withinLimit(job, this.#run(job, `/${encodeURIComponent(name)}`, isModule));
      } catch (error) {
        await this.#closeTab();
        throw this.#site.fault ?? error;
      }
    }
  }

  async #withinLimit({ limit }: Job, run: Promise<string>): Promise<string> {
    let timer: NodeJS.Timeout | undefined;
    const tooLate = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(Object.assign(new Error('the run did not end'), { timedOut: true })), limit);
    });
    return Promise.race([run, tooLate]).finally(() => clearTimeout(timer));
  }

  async #run(job: Job, url: string, isModule: boolean): Promise<string> {
    await this.#load(job.kind === 'page' ? url : '/');
    const hasLeft = new Promise<never>((_, reject) => {
      this.#onLoad = () => reject(new Error('the script left its page, and verify cannot follow it'));
    });
    // Leaving also fails whatever was being asked of the page, a little before the next one has loaded.
    const watched = this.#watch(job, url, isModule).catch((error) => sleep(SILENCE).then(() => Promise.reject(error)));
    const { plain, masked, historyLength } = await Promise.race([watched, hasLeft]);
    if (this.#site.fault) throw this.#site.fault;
    // Nothing else clears the history.
    if (historyLength > 1) await this.#closeTab();
    else await this.#undo(job.inputs ?? []);
    return job.masksObjects ? masked : plain;
  }

  /** The page is asked nothing while its first callbacks race, unless there is input. */
  async #watch({ kind, body = '', inputs = [], duration = 0 }: Job, url: string, isModule: boolean) {
    if (kind !== 'page') await this.#ask('insert', url, isModule ? 'module' : '', body);
    if (inputs.length === 0) await sleep(SILENCE - 50);
    if (!(await this.#ask('whenRun'))) throw new Error('the browser could not load the script or one of its imports');
    const start = Date.now();
    for (const input of inputs) await this.#perform(input, start);
    await sleep(Math.max(start + duration - Date.now(), inputs.length > 0 ? SILENCE : 0));
    for (;;) {
      const printed = await this.#ask('whenSilent', SILENCE);
      if (Date.now() > this.#site.lastReply + SILENCE / 2) return printed;
    }
  }

  async #perform({ action, argument, at }: Input, start: number): Promise<unknown> {
    const tab = this.#tab as Tab;
    await sleep(Math.max(0, start + at - Date.now()));
    if (action === 'key') return tab.press(keyNamed(argument));
    if (action === 'resize') return tab.resize(...(argument.split('x').map(Number) as [number, number]));
    const point = await this.#ask('middleOf', argument);
    if (!point) throw new Error(`--input: nothing that can be clicked matches ${argument} when its turn comes`);
    await tab.movePointer(point);
    return tab.click(point);
  }

  async #undo(inputs: Input[]): Promise<void> {
    if (inputs.some(({ action }) => action === 'resize')) await this.#tab?.resize(WIDTH, HEIGHT);
    if (inputs.some(({ action }) => action === 'click')) await this.#tab?.movePointer({ x: WIDTH - 1, y: HEIGHT - 1 });
  }

  async #load(path: string): Promise<void> {
    const url = ORIGIN + path;
    const isNew = !this.#tab;
    this.#tab ??= await this.#openTab(() => this.#onLoad());
    if (isNew) await this.#tab.resize(WIDTH, HEIGHT);
    const loaded = new Promise<void>((resolve) => {
      this.#onLoad = resolve;
    });
    if (isNew) await this.#tab.evaluate(`void setTimeout(() => location.replace(${JSON.stringify(url)}))`);
    else await this.#ask('leaveFor', url);
    await loaded;
  }

  async #closeTab(): Promise<void> {
    const tab = this.#tab;
    this.#tab = undefined;
    await tab?.close();
  }

  async #ask<Name extends keyof Probe>(name: Name, ...args: Parameters<Probe[Name]>) {
    const call = `window[Symbol.for('${PROBE_KEY}')].call('${name}', ${JSON.stringify(args)})`;
    return JSON.parse((await (this.#tab as Tab).evaluate(call)) ?? 'null') as Awaited<ReturnType<Probe[Name]>>;
  }
}
