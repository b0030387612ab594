/**
 * PyScript opens IndexedDB for a package cache that linksift does not use, and dies where
 * storage is blocked. Give it a database that is always empty and keeps nothing.
 */
export function hideIndexedDB() {
  const store = { getAllKeys: () => succeed([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  Object.defineProperty(self, "indexedDB", { value: { open: () => succeed(database) } });
}

/** A request that succeeds once its caller has set a handler. @param {unknown} result */
function succeed(result) {
  /** @type {{ onsuccess?: (event: object) => void }} */
  const request = {};
  queueMicrotask(() => request.onsuccess?.({ target: { result } }));
  return request;
}
