// The service worker. It keeps one release of the site, for when there is no network.

/** tools/wasm/site.ts fills these in. */
declare const ENGINE_FILE: string;
declare const RELEASE: string;

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = globalThis as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Other sites, and other copies of this one, may share the origin and its caches.
const ownPrefix = `phaseloop ${worker.registration.scope} `;
const cacheName = ownPrefix + RELEASE;
const [folder, page, engine] = ['./', 'index.html', ENGINE_FILE].map((name) => new URL(name, location.href).pathname);

async function keepRelease(): Promise<void> {
  const cache = await caches.open(cacheName);
  const response = await fetch(page, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${page} gave status ${response.status}`);
  // Some hosts redirect index.html to its folder, and a page cannot be opened from a response that says so.
  await cache.put(page, new Response(response.body, response));
  await cache.add(engine);
  await worker.skipWaiting();
}

async function dropOlderReleases(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(ownPrefix) && name !== cacheName);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

const kept = async (path: string) => (await caches.open(cacheName)).match(path);

worker.addEventListener('install', (event) => event.waitUntil(keepRelease()));
worker.addEventListener('activate', (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  // The engine's name changes with its content, so only the page can be out of date.
  if (pathname === engine) event.respondWith(kept(engine).then((response) => response ?? fetch(request)));
  if (pathname === page || pathname === folder) {
    event.respondWith(fetch(request).catch(async () => (await kept(page)) ?? Response.error()));
  }
});

export {};
