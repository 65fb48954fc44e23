import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { probe, type Surface } from './probe.ts';

const tags =
  `a area audio base blockquote body br button canvas caption col colgroup data datalist del details dialog div
  dl embed fieldset form h1 h2 h3 h4 h5 h6 head hr html iframe img input ins label legend li link map menu meta meter
  object ol optgroup option output p picture pre progress q script select slot source span style table tbody td template
  textarea tfoot th thead time title tr track ul video`.split(/\s+/);

const worker = `postMessage((${probe})([['worker', self]], []))`;

const page = `<!doctype html><body><script type="module">
const elements = ${JSON.stringify(tags)}.map((tag) => document.createElement(tag));
const events = Object.getOwnPropertyNames(window).filter((name) => /^([A-Z].*)?Event$/.test(name)).flatMap((name) => {
  try { return new window[name]('sample'); } catch { return []; }
});
const samples = [document.createElement('b'), ...elements, new Event('sample'), ...events, document, navigator,
  document.createTextNode(''), document.createDocumentFragment(), new XMLHttpRequest(), new FileReader(),
  new Request('/'), new Response(), new File([], ''), document.createElement('b').animate([]), performance.mark('sample')];
const surface = (${probe})([['globalThis', window]], samples);
surface.elements = Object.fromEntries(elements.map((each) => [each.localName, ':' + each.constructor.name]));
new Worker('/worker.js').onmessage = ({ data }) =>
  fetch('/surface', { method: 'POST', body: JSON.stringify({ ...data, ...surface }) });
</script>`;

/** The commands let no traffic leave the machine: Firefox gets our server, which forwards nothing, as its proxy. */
const commands: Record<string, (profile: string, port: number) => string[]> = {
  chromium: (profile) => [
    ...['chromium', '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--remote-debugging-port=0'],
    ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
    ...['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', `--user-data-dir=${profile}`],
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ],
  firefox(profile, port) {
    const preferences = Object.entries({
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.dns.disabled': true,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'datareporting.policy.dataSubmissionEnabled': false,
    });
    const lines = preferences.map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    return ['firefox-esr', '--headless', '--no-remote', '--profile', profile];
  },
};

export const isBrowser = (name: string): boolean => Object.hasOwn(commands, name);

export async function recordBrowser(host: string): Promise<{ host: string; surface: Surface }> {
  const { promise: posted, resolve, reject } = Promise.withResolvers<string>();
  const server = createServer((request, response) => {
    if (request.url === '/surface') return resolve(text(request));
    response.setHeader('content-type', request.url === '/' ? 'text/html' : 'text/javascript');
    response.end({ '/': page, '/worker.js': worker }[`${request.url}`]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const profile = mkdtempSync(join(tmpdir(), 'phaseloop-surface-'));
  const [command, ...args] = commands[host](profile, port);
  const browser = spawn(command, [...args, `http://127.0.0.1:${port}/`], { stdio: 'ignore', detached: true });
  browser.on('error', reject);
  setTimeout(reject, 120_000, new Error(`${host} did not answer`)).unref();
  try {
    return { host, surface: JSON.parse(await posted) };
  } finally {
    if (browser.pid) process.kill(-browser.pid, 'SIGKILL');
    server.close().closeAllConnections();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  }
}
