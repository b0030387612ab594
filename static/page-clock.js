// Says so if the hosted page's own HTML stalls or is cut, and fetches it again under the user's text.
import { STALL_SECONDS, fetchWhole } from "./engine/download.js";

/** @param {Record<string, string>} words by their keys, in the page's language */
export function watchPage(words) {
  let timer = 0;
  let hasCome = false;
  /** @type {HTMLElement | undefined} */
  let line;
  const arrivals = new MutationObserver(restartClock);
  arrivals.observe(document, { childList: true, characterData: true, subtree: true });
  restartClock();
  const checkEnd = () => fail("download_damaged");
  document.addEventListener("readystatechange", checkEnd, { once: true });
  // The loader is the last thing in the page, and takes over from here.
  addEventListener("linksift-loader", () => {
    hasCome = true;
    stopClock();
    line?.remove();
  });

  function restartClock() {
    clearTimeout(timer);
    timer = setTimeout(fail, STALL_SECONDS * 1000, "download_stalled");
  }

  function stopClock() {
    arrivals.disconnect();
    clearTimeout(timer);
  }

  /** @param {string} code */
  function fail(code) {
    if (hasCome) return;
    stopClock();
    const cause = words[`problem.${code}`].replace("{seconds}", String(STALL_SECONDS));
    const [message, button] = [document.createElement("p"), document.createElement("button")];
    message.textContent = `${words["failure.page"]} ${cause} ${words["alert.kept"]}`;
    Object.assign(button, { textContent: words["alert.retry"], onclick: retry });
    line?.remove();
    line = Object.assign(document.createElement("div"), { className: "line" });
    line.append(message, button);
    const place = document.getElementById("alert");
    if (!place) line.role = "alert";
    (place ?? document.body ?? document.documentElement).prepend(line);
  }

  // A reload would lose the text, which is never stored.
  async function retry() {
    line?.remove();
    let html;
    try {
      html = await fetchWhole(location.href, { read: wholePage, cache: "no-store" });
    } catch (error) {
      return fail(/** @type {any} */ (error).problem.code);
    }
    if (hasCome) return;
    const fields = /** @type {NodeListOf<HTMLInputElement>} */ (
      document.querySelectorAll("textarea[id], input[data-undo]")
    );
    document.removeEventListener("readystatechange", checkEnd);
    document.open();
    document.write(html);
    document.close();
    for (const { id, value } of fields) Object.assign(document.getElementById(id) ?? {}, { value });
  }
}

/** @param {Response} response */
async function wholePage(response) {
  const html = await response.text();
  if (!/id="?end\b/.test(html) || !html.includes("</html>")) throw new Error("not the page");
  return html;
}
