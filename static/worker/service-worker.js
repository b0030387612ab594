// Keeps one whole release for use offline. The build puts RELEASE and FILES in front of this.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// The page uses the same name for its lock and for storing its snapshot.
const PREFIX = `linksift ${scope}release/`;
const CACHE = `${PREFIX}${RELEASE}/`;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// Each page sends one message once it has started.
worker.addEventListener("message", (event) => event.waitUntil(dropUnusedReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length) || "index.html";
  if (path.startsWith("release/")) {
    // Any cache may answer, so a tab of an older release still gets its own parts.
    event.respondWith(cachedOrFetched(request, path, {}));
  } else if (FILES.includes(path)) {
    event.respondWith(cachedOrFetched(request, path, { cacheName: CACHE }));
  }
});

async function install() {
  const page = await fetch(scope, { cache: "no-cache" });
  if (!page.ok || !(await page.clone().text()).includes(`release/${RELEASE}/`)) {
    throw new Error("The server has another release by now.");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.filter((path) => path !== "index.html"));
  await cache.put("index.html", page);
  // Open tabs carry on untouched. The next one to load gets this release.
  await worker.skipWaiting();
}

/** @param {Request} request @param {string} path @param {MultiCacheQueryOptions} where */
async function cachedOrFetched(request, path, where) {
  const cached = await caches.match(scope + path, { ...where, ignoreVary: true }).catch(() => {});
  return cached ?? fetch(request);
}

/** Each open tab holds a lock named after its release's cache. */
async function dropUnusedReleases() {
  const { held = [] } = await navigator.locks.query();
  const inUse = new Set([CACHE, ...held.map((lock) => lock.name)]);
  const names = await caches.keys();
  // Names come oldest first. A newer cache belongs to a release that is being installed.
  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) {
    if (name.startsWith(PREFIX) && !inUse.has(name)) await caches.delete(name);
  }
}
