// Copying, by each way that a browser may allow.

/** @import { Context } from "../controller.js" */
/** @import { Message } from "../messages/index.js" */
/** @import { Account } from "../store.js" */

/** @param {Uint8Array | ArrayBuffer} [utf8] */
export function asText(utf8) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(utf8);
}

/**
 * Call this inside the click: WebKit allows no later write, and the others only for a few seconds.
 * So the clipboard is claimed at once, and filled when the text is there. If none comes, it stays
 * as it was.
 * @param {Context} context
 * @param {Promise<{ data: Uint8Array<ArrayBuffer> | Blob | string, done: Message, account?: Promise<Account | undefined> } | undefined>} coming
 */
export async function copy({ store, feedback }, coming) {
  const blob = coming.then((copied) =>
    copied ? new Blob([copied.data], { type: "text/plain" }) : Promise.reject(new Error("no text")),
  );
  blob.catch(() => {}); // a failure is heard of from `coming`
  const claimed = succeeds(() =>
    navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
  );
  const copied = await coming;
  if (!copied) return;
  if (!(await claimed)) {
    const text = asText(await (await blob).arrayBuffer());
    // Frames and plain http may lack the Clipboard API and still allow the older command.
    const written = (await succeeds(() => navigator.clipboard.writeText(text))) || byCommand(text);
    if (!written) return store.update({ byHand: text });
  }
  await feedback.confirm(copied.done, copied.account);
}

/** @param {() => Promise<unknown>} attempt */
async function succeeds(attempt) {
  try {
    await attempt();
    return true;
  } catch {
    return false;
  }
}

/** @param {string} text */
function byCommand(text) {
  let written = false;
  /** @param {ClipboardEvent} event */
  const write = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    written = true;
  };
  document.addEventListener("copy", write);
  const allowed = document.execCommand("copy");
  document.removeEventListener("copy", write);
  return allowed && written;
}
