// A copy of Python's memory just after it started, kept so that later starts can skip that work.

/**
 * The name of a release's cache, as the service worker spells it.
 * @param {URL} release
 */
export function cacheName(release) {
  return `linksift ${release.href}`;
}

/**
 * Storage may be blocked or full. Then every start is a first start.
 * @param {URL} release
 */
export function snapshotStore(release) {
  const key = new URL("snapshot", release);
  const open = async () => caches.open(cacheName(release));
  const ignore = () => undefined;
  let dropped = false;
  return {
    async read() {
      if (dropped) return undefined;
      return open()
        .then(async (cache) => (await cache.match(key))?.arrayBuffer())
        .catch(ignore);
    },
    /** @param {Uint8Array<ArrayBuffer>} data */
    write(data) {
      const store = () =>
        open()
          .then((cache) => cache.put(key, new Response(data)))
          .catch(ignore);
      setTimeout(store, 300); // after the first result
    },
    drop() {
      dropped = true;
      open()
        .then((cache) => cache.delete(key))
        .catch(ignore);
    },
  };
}
