// Keeps one whole release for use offline. The build puts its constants in front of this.
import { unpack } from "../engine/unpack.js";
import { sha256 } from "../engine/sha256.js";
import { zstdStream } from "../engine/zstd.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// The page uses the same name for its lock and for storing its snapshot.
const PREFIX = `linksift ${scope}release/`;
const CACHE = `${PREFIX}${RELEASE}/`;
const DECODER = `release/${RELEASE}/zstd.wasm`;
/** @type {Promise<WebAssembly.Module> | undefined} */
let decoder;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// Each page sends one message once it has started.
worker.addEventListener("message", (event) => event.waitUntil(dropUnusedReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length) || "index.html";
  if (request.cache === "reload" && path.startsWith("release/")) {
    // The page has found a copy wanting.
    const fetched = fetch(request);
    event.waitUntil(fetched.then((response) => keep(path, response.clone())).catch(() => {}));
    event.respondWith(fetched);
  } else if (path.startsWith("release/")) {
    // The page reads its own parts from the cache, but a tab of an older release may ask for them.
    event.respondWith(cachedOrFetched(request, path, {}));
  } else if (PAGES.includes(path.replace(/\/(index\.html)?$/, "") + "/")) {
    event.respondWith(pageFor(request));
  } else if (path === "index.html" || Object.hasOwn(HASHES, path)) {
    event.respondWith(cachedOrFetched(request, path, { cacheName: CACHE }));
  }
});

/** Store the whole release or fail, so that a later visit tries again. */
async function install() {
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await isThisPage(page.clone()))) throw new Error("The server has another page by now.");
  await Promise.all(Object.keys(HASHES).map(fetchAndKeep));
  await (await caches.open(CACHE)).put("index.html", page);
  // Open tabs carry on untouched. The next one to load gets this release.
  await worker.skipWaiting();
}

/**
 * Hosts add to the HTML that they serve. So the page has no hash, and must only be whole and
 * name this release: otherwise, one that is installed from such a host would never update.
 * @param {Response} page
 */
async function isThisPage(page) {
  const html = await page.text();
  return page.ok && html.includes(`release/${RELEASE}/`) && html.includes("</html>");
}

/** @param {string} path */
async function fetchAndKeep(path) {
  if (await keep(path, await fetch(path))) return;
  if (await keep(path, await fetch(path, { cache: "reload" }))) return;
  // The page works without its icon or manifest, which a site may have replaced with its own.
  if (path.startsWith("release/")) throw new Error(`${path} does not match its hash.`);
}

/**
 * Store a file, unpacked, if it matches its hash, and say whether it did.
 * @param {string} path
 * @param {Response} response
 */
async function keep(path, response) {
  const name = path.replace(/\.bin$/, "");
  const file = name === path ? response : new Response((await unpack(response, unzstd)).content);
  const hash = await file
    .clone()
    .arrayBuffer()
    .then(sha256, () => "");
  if (hash !== HASHES[path]) return false;
  await (await caches.open(CACHE)).put(name, file);
  return true;
}

/** The decoder runs only once it has matched its hash. */
async function unzstd() {
  decoder ??= fetchAndKeep(`${DECODER}.bin`).then(async () => {
    const stored = /** @type {Response} */ (await caches.match(DECODER));
    return WebAssembly.compile(await stored.arrayBuffer());
  });
  return zstdStream(await decoder);
}

/** @param {Request} request @param {string} path @param {MultiCacheQueryOptions} where */
async function cachedOrFetched(request, path, where) {
  const cached = await caches.match(scope + path, { ...where, ignoreVary: true }).catch(() => {});
  return cached ?? fetch(request);
}

/**
 * One stored page stands for all, since it takes its tool and language from its address.
 * @param {Request} request
 */
async function pageFor(request) {
  const stored = { cacheName: CACHE, ignoreVary: true };
  const page = await caches.match(`${scope}index.html`, stored).catch(() => {});
  if (!page) return fetch(request);
  const html = (await page.text()).replace(/<base [^>]*>/, () => `<base href="${scope}">`);
  return new Response(html, { headers: page.headers });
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
