// The head of the results: the count, progress, Cancel, and what to say when there is no list.
import { KINDS, TAB_NAMES } from "./catalog.js";
import { byId, element, fill } from "./dom.js";
import { foundAndRepeats } from "./words.js";

/** @import { State } from "../engine/session.js" */

const NOUNS = { url: "URLs", email: "email addresses", domain: "domains", phone: "phone numbers" };

/**
 * @param {State} state
 * @param {import("../engine/replies.js").Kind} kind
 * @param {number} [downloadSize]
 */
export function showStatus(state, kind, downloadSize) {
  const { phase, slow, results } = state;
  const searching = phase === "working" && slow;
  const line = statusLine(state);
  if (byId("status").textContent !== line) fill(byId("status"), ...withDigitGroups(line));

  /** @type {HTMLProgressElement} */
  const bar = byId("progress");
  const loaded = downloadSize && state.downloaded / downloadSize;
  const fraction = phase === "loading" ? loaded : state.progress;
  bar.hidden = !(searching || phase === "loading");
  if (fraction && fraction < 1) bar.value = fraction;
  else bar.removeAttribute("value");

  byId("cancel").hidden = !searching;
  byId("resume").hidden = phase !== "cancelled";
  byId("output").classList.toggle("stale", searching);
  byId("toolbar").hidden = !results?.found;
  byId("empty").hidden = Boolean(results?.shown);
  byId("empty").textContent = emptyAdvice(state, kind);
}

/** @param {State} state */
function statusLine({ phase, slow, results, facts }) {
  if (phase === "loading") return "Loading Python…";
  if (phase === "cancelled") return "Cancelled";
  if (phase === "failed") return "Stopped";
  if (phase === "working" && (slow || !results)) return "Searching…";
  if (!results) return facts.size ? "Nothing could be read" : "Ready";
  const { found, shown, unticked } = results;
  const parts = [
    foundAndRepeats(results),
    shown < found && `showing ${shown} of ${found}`,
    unticked && `${unticked} unticked`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** @param {State} state @param {import("../engine/replies.js").Kind} kind */
function emptyAdvice({ phase, results, counts }, kind) {
  if (phase === "cancelled" || phase === "failed") return "Your text and files are still here.";
  if (!results) return `The ${NOUNS[kind]} in your text will be listed here, each one once.`;
  if (results.found) return "No result passes the filters.";
  const others = KINDS.filter((other) => counts[other]?.found).map((other) => TAB_NAMES[other]);
  const elsewhere = others.length ? ` There are results under ${others.join(" and ")}.` : "";
  return `No ${NOUNS[kind]} here.${elsewhere}`;
}

/**
 * Long numbers are spaced for the eye and stay whole for copying and speech.
 * @param {string} line
 */
function withDigitGroups(line) {
  const groups = line.split(/(?<=\d)(?=(?:\d{3})+\b)/);
  return groups.map((group, at) => element("span", { className: at ? "thousands" : "" }, group));
}
