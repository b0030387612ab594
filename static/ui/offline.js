// The hosted page's two ways to work without a network.
import { cacheName } from "../engine/snapshots.js";
import { byId } from "./dom.js";
import { download } from "./download.js";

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

/** @param {(message: string) => void} warn */
export function offerSavedFile(warn) {
  /** @type {HTMLAnchorElement} */
  const link = byId("save");

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    try {
      // Fetched first, because a failed download of a plain link saves the error page.
      const response = await fetch(link.href, { cache: "no-cache" });
      if (!response.ok) throw new Error(response.statusText);
      download(await response.blob(), link.download);
    } catch {
      warn("The offline file could not be downloaded. Check the connection and try again.");
    }
  }

  link.addEventListener("click", save);
  addEventListener("keydown", (event) => {
    const command = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
    if (command && event.key.toLowerCase() === "s") save(event);
  });
}
