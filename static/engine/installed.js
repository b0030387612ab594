// Has the service worker keep the hosted page for use without a network.
import { cacheName } from "./snapshots.js";

/** @param {URL} release @param {Promise<void>} idle once Python has started and no search runs */
export async function keepForOffline(release, idle) {
  // While this tab holds the lock, the service worker keeps this release's files.
  const forEver = () => new Promise(() => {});
  navigator.locks?.request(cacheName(release), { mode: "shared" }, forEver).catch(() => {});

  await idle;
  try {
    const registration = await navigator.serviceWorker.register("sw.js");
    registration.active?.postMessage("started");
    await registration.update();
  } catch {
    // Storage is blocked, or there is no network. The page itself needs neither.
  }
}
