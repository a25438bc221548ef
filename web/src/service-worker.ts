// Keeps every file of the site, so that the page works offline after the first visit.
//
// A newer build installs itself beside this one, and takes over once no tab is using this one. So a
// tab never mixes the files of two builds.

declare const self: ServiceWorkerGlobalScope;
/** The build puts this in. */
declare const SITE: { build: string; files: string[] };

/** Copies of the site in other folders of the same host have their own caches. */
const CACHE_PREFIX = `typein ${self.registration.scope} `;
const CACHE = CACHE_PREFIX + SITE.build;

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  const files = SITE.files.map((file) => (file === "index.html" ? "./" : file));
  await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function dropOtherBuilds(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) {
      await caches.delete(name);
    }
  }
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(address, options)) ?? fetch(request);
}

self.addEventListener("install", (event) => {
  event.waitUntil(keepFiles());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(dropOtherBuilds());
});
self.addEventListener("fetch", (event) => {
  event.respondWith(respond(event.request));
});

export {};
