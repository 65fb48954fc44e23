// Firefox, through WebDriver BiDi.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserKind, Point, Tab } from './browser.ts';
import type { Connection } from './connection.ts';

const preferences = (proxyPort: number) => ({
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': proxyPort,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': proxyPort,
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.testing_localhost_is_secure_when_hijacked': true,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.ipc.processPrelaunch.enabled': false,
  // Mouse events then come from the window's process, as a user's do.
  'remote.events.async.mouse.enabled': true,
});

interface Evaluation {
  result?: { value?: string };
  exceptionDetails?: { text: string };
}

async function openTab(connection: Connection, onLoad: () => void): Promise<Tab> {
  const { context } = await connection.send<{ context: string }>('browsingContext.create', { type: 'tab' });
  const noteLoad = (event: { context: string; url: string }) =>
    event.context === context && event.url !== 'about:blank' && onLoad();
  const perform = (type: string, ...actions: object[]) =>
    connection.send('input.performActions', { context, actions: [{ type, id: type, actions }] });
  const moveTo = (point: Point) => ({ type: 'pointerMove', ...point });

  connection.on('browsingContext.load', noteLoad);
  return {
    async evaluate(expression) {
      const { result, exceptionDetails } = await connection.send<Evaluation>('script.evaluate', {
        expression,
        target: { context },
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.text);
      return result?.value;
    },
    movePointer: (point) => perform('pointer', moveTo(point)),
    async click() {
      await perform('pointer', { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 });
      // Otherwise the next click would be the second of a double click.
      await connection.send('input.releaseActions', { context });
    },
    press: ({ webDriver: value }) => perform('key', { type: 'keyDown', value }, { type: 'keyUp', value }),
    resize: (width, height) => connection.send('browsingContext.setViewport', { context, viewport: { width, height } }),
    close() {
      connection.off('browsingContext.load', noteLoad);
      return connection.send('browsingContext.close', { context });
    },
  };
}

export const firefox: BrowserKind = {
  flags(profile, proxyPort) {
    const lines = Object.entries(preferences(proxyPort)).map(
      (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`,
    );
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    return ['--headless', '--no-remote', '--profile', profile, '--remote-debugging-port', '0', 'about:blank'];
  },
  addressIn: (printed) => /WebDriver BiDi listening on (\S+)\s/.exec(printed)?.[1].concat('/session'),
  async attach(connection, preload) {
    await connection.send('session.new', { capabilities: {} });
    await connection.send('session.subscribe', { events: ['browsingContext.load'] });
    await connection.send('script.addPreloadScript', { functionDeclaration: `() => { ${preload} }` });
    return (onLoad) => openTab(connection, onLoad);
  },
};
