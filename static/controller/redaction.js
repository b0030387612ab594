// The redacted copy, and the way back. The copy and the key stay blobs, so their size costs the
// page no time.
import { asEngineError } from "../engine/errors.js";
import { download } from "../ui/download.js";
import { copy } from "./clipboard.js";

/** @import { Context } from "../controller.js" */
/** @import { RedactionChoices } from "../engine/requests.js" */
/** @import { LongText, Redaction } from "../store.js" */

const PREVIEW_BYTES = 20_000;

/** @param {Context} context */
export function redactionEvents(context) {
  const { store, session, queryNow } = context;

  /** It only grows, so a value keeps its placeholder for as long as the tab lives. */
  let key = new Blob();
  /** The copy for the latest choices. @type {Promise<Redaction["made"]>} */
  let latest = Promise.resolve(undefined);
  let reply = "";

  /** @param {() => boolean} isWanted @returns {Promise<Redaction["made"]>} */
  async function redact(isWanted) {
    const query = await queryNow();
    if (!isWanted()) return;
    const others = new Set(query.comparison?.others);
    const ids = query.sources.map(({ id }) => id).filter((id) => !others.has(id));
    const region = Object.values(query.options).find((each) => each.region)?.region;
    const { unread, extension } = await session.take(
      { ...query, kinds: [], comparison: undefined },
      "start_redaction",
      { ...store.state.redacting, ids, keep: query.unticked, region: region ? `${region}` : null },
      undefined,
      key,
    );
    /** @type {Blob[]} */
    let slices = [];
    while (isWanted()) {
      const { is_first, key_size, progress, counts, data } = await session.call("redact", {});
      if (isWanted()) store.update({ redactionProgress: progress });
      if (is_first) slices = [];
      if (data.length) slices.push(new Blob([data.subarray(key_size)]));
      if (!counts || !isWanted()) continue;
      key = new Blob([data.subarray(0, key_size)]);
      return { ...(await longText(slices)), counts, unread, extension };
    }
  }

  /** @param {Partial<RedactionChoices>} [choices] */
  function openRedaction(choices) {
    const opened = {};
    const isWanted = () => store.state.redaction === opened;
    const redacting = { ...store.state.redacting, ...choices };
    store.update({ redaction: opened, redacting, redactionProgress: undefined });
    latest = redact(isWanted).then(
      (made) => {
        if (!isWanted()) return undefined;
        store.update({ redaction: { made } });
        return made;
      },
      (thrown) => {
        const failure = asEngineError(thrown);
        if (isWanted()) store.update({ redaction: { failure } });
        if (failure !== thrown) reportError(thrown); // a fault of our own, for the console
        return undefined;
      },
    );
  }

  /** A choice may be made while a click waits for the copy. */
  async function settled() {
    for (let awaited; awaited !== latest;) await (awaited = latest);
    return latest;
  }

  /** @param {string} text */
  async function restoreReply(text) {
    reply = text;
    try {
      const { data } = await session.call("restore", { key_size: key.size }, new Blob([key, text]));
      const restored = { text: await longText([data]) };
      if (reply === text) store.update({ restored });
    } catch (error) {
      if (reply === text) store.update({ restored: { failure: asEngineError(error) } });
    }
  }

  // A file may be dropped or pasted while the dialog is open.
  store.watch(
    ({ input }) => [input],
    ({ redaction }) => redaction && openRedaction(),
  );

  return {
    openRedaction,
    restoreReply,
    closeRedaction: () => store.update({ redaction: undefined }),

    copyRedacted: () =>
      copy(
        context,
        settled().then((made) => made && { data: made.whole, done: { key: "redact.copied" } }),
      ),

    async downloadRedacted() {
      const made = await settled();
      if (made) download(made.whole, `linksift-redacted.${made.extension}`);
    },

    copyRestored() {
      const { text } = store.state.restored;
      const done = { key: "redact.copied_reply" };
      return copy(context, Promise.resolve(text && { data: text.whole, done }));
    },

    async downloadKey() {
      await settled();
      const { data } = await session.call("key_file", {}, key);
      download(new Blob([data]), "linksift-key.json");
    },
  };
}

/** @param {BlobPart[]} parts @returns {Promise<LongText>} */
async function longText(parts) {
  const whole = new Blob(parts);
  const bytes = await whole.slice(0, PREVIEW_BYTES).arrayBuffer();
  const start = new TextDecoder().decode(bytes, { stream: true }); // leaves out half a character
  return { whole, start, isCut: whole.size > PREVIEW_BYTES };
}
