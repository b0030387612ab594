/**
 * PyScript opens IndexedDB for features that linksift does not use, and dies where storage is
 * blocked. While it loads, give it a database that is always empty and keeps nothing.
 * @returns {() => void} puts the real one back
 */
export function hideIndexedDB() {
  const store = { getAllKeys: () => succeed([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const real = Object.getOwnPropertyDescriptor(self, "indexedDB");
  const value = { open: () => succeed(database) };
  Object.defineProperty(self, "indexedDB", { value, configurable: true });
  return () => {
    if (real) Object.defineProperty(self, "indexedDB", real);
    else Reflect.deleteProperty(self, "indexedDB"); // a worker inherits it
  };
}

/**
 * A request that succeeds once its caller has set a handler.
 * @param {unknown} result
 */
function succeed(result) {
  /** @type {{ onsuccess?: (event: object) => void }} */
  const request = {};
  queueMicrotask(() => request.onsuccess?.({ target: { result } }));
  return request;
}
