// "Save for offline use". The file is checked first, as a plain link would save an error page too.
import { CATALOG } from "../catalog.js";
import { fetchWhole } from "../engine/download.js";
import { asEngineError } from "../engine/errors.js";
import { sha256 } from "../engine/sha256.js";
import { download } from "../ui/download.js";

/** @import { Context } from "../controller.js" */

const NAME = "linksift.html";
// The file vouches for itself, since the server's may be of a newer release than this page.
const SEAL = / sha256 ([\da-f]{64}) -->\n$/;
const SEAL_LENGTH = 81; // the comment that is its last line;

/** @param {Context} context */
export function saveEvents({ store }) {
  return {
    async saveForOffline() {
      if (store.state.saving !== undefined) return;
      store.update({ saving: 0, saveFailure: undefined });
      const progress = (/** @type {number} */ bytes) =>
        store.update({ saving: Math.min(Math.floor((100 * bytes) / CATALOG.savedSize), 99) / 100 });
      try {
        download(await fetchWhole(NAME, { read: checked, progress, cache: "no-cache" }), NAME);
      } catch (error) {
        store.update({ saveFailure: asEngineError(error) });
      } finally {
        store.update({ saving: undefined });
      }
    },
  };
}

/** @param {Response} response */
async function checked(response) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const seal = SEAL.exec(new TextDecoder().decode(bytes.subarray(-SEAL_LENGTH)));
  // Over plain http there is no hash function, and the seal alone shows that the end has come.
  const hash = crypto.subtle ? await sha256(bytes.subarray(0, -SEAL_LENGTH)) : seal?.[1];
  if (!seal || seal[1] !== hash) throw new Error("not the saved file");
  return new Blob([bytes], { type: "text/html" });
}
