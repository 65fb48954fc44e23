// Chromium, through the DevTools protocol. Its Runtime domain stays off, since that slows the page.
import type { BrowserKind, Point, Tab } from './browser.ts';
import type { Connection } from './connection.ts';

interface Evaluation {
  result: { value?: string };
  exceptionDetails?: { text: string; exception?: { description?: string } };
}

async function openTab(connection: Connection, preload: string, onLoad: () => void): Promise<Tab> {
  const { targetId } = await connection.send<{ targetId: string }>('Target.createTarget', { url: 'about:blank' });
  const attachment = { targetId, flatten: true };
  const { sessionId } = await connection.send<{ sessionId: string }>('Target.attachToTarget', attachment);
  const send = <Result>(method: string, params?: object) => connection.send<Result>(method, params, sessionId);
  const noteLoad = (_: object, session: string) => session === sessionId && onLoad();
  const mouse = (type: string, point: Point, more?: object) =>
    send('Input.dispatchMouseEvent', { type, ...point, ...more });

  await send('Page.enable');
  await send('Page.addScriptToEvaluateOnNewDocument', { source: preload });
  await send('Emulation.setFocusEmulationEnabled', { enabled: true });
  connection.on('Page.loadEventFired', noteLoad);
  return {
    async evaluate(expression) {
      const { result, exceptionDetails } = await send<Evaluation>('Runtime.evaluate', {
        expression,
        awaitPromise: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    },
    movePointer: (point) => mouse('mouseMoved', point),
    async click(point) {
      await mouse('mousePressed', point, { button: 'left', buttons: 1, clickCount: 1 });
      await mouse('mouseReleased', point, { button: 'left', buttons: 0, clickCount: 1 });
    },
    async press({ key, code, keyCode, text }) {
      const identity = { key, code, windowsVirtualKeyCode: keyCode };
      await send('Input.dispatchKeyEvent', { type: text ? 'keyDown' : 'rawKeyDown', text, ...identity });
      await send('Input.dispatchKeyEvent', { type: 'keyUp', ...identity });
    },
    resize: (width, height) =>
      send('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 1, mobile: false }),
    close() {
      connection.off('Page.loadEventFired', noteLoad);
      return connection.send('Target.closeTarget', { targetId });
    },
  };
}

export const chromium: BrowserKind = {
  flags: (profile, proxyPort) => [
    '--headless',
    '--disable-gpu',
    '--disable-quic',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    `--proxy-server=127.0.0.1:${proxyPort}`,
    '--proxy-bypass-list=<-loopback>',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--remote-debugging-port=0',
    `--user-data-dir=${profile}`,
    // It refuses to start its sandbox as root.
    ...(process.geteuid?.() === 0 ? ['--no-sandbox'] : []),
    'about:blank',
  ],
  addressIn: (printed) => /DevTools listening on (\S+)\s/.exec(printed)?.[1],
  attach: async (connection, preload) => (onLoad) => openTab(connection, preload, onLoad),
};
