// Has the service worker keep the hosted page for use without a network.
import { cacheName } from "./snapshots.js";

const AFTER_FIRST_RESULT_MS = 500;

/** @param {URL} release @param {Promise<void>} ready when Python has started */
export async function keepForOffline(release, ready) {
  // While this tab holds the lock, the service worker keeps this release's files.
  const forEver = () => new Promise(() => {});
  navigator.locks?.request(cacheName(release), { mode: "shared" }, forEver).catch(() => {});

  await ready;
  await new Promise((resolve) => setTimeout(resolve, AFTER_FIRST_RESULT_MS));
  try {
    const registration = await navigator.serviceWorker.register("sw.js");
    registration.active?.postMessage("started");
    await registration.update();
  } catch {
    // Storage is blocked, or there is no network. The page itself needs neither.
  }
}
