// The page around an embedded tool. It hears of heights and counts, and may fill an empty box.
import { EMBEDDED } from "./frame.js";
import { THEMES } from "./ui/look.js";

/** @import { Page } from "./page.js" */

/** @type {Record<string, string>} */
const lastSent = {};

/** @param {"ready" | "counts" | "height"} type @param {Record<string, number | string>} detail */
function tell(type, detail = {}) {
  const summary = JSON.stringify(detail);
  if (lastSent[type] === summary) return;
  lastSent[type] = summary;
  window.parent.postMessage({ linksift: 1, type, detail }, "*");
}

/** @param {Page} page */
export function serveHost({ emit, draw }) {
  if (!EMBEDDED) return;
  addEventListener("message", ({ source, data, ports }) => {
    if (source !== window.parent || data?.linksift !== 1) return;
    const theme = data.type === "theme" && THEMES.find((each) => each === data.detail?.theme);
    if (theme) emit("setTheme", theme);
    if (data.type !== "fill") return;
    const text = data.detail?.text;
    const filled = typeof text === "string" && emit("fill", text);
    ports[0]?.postMessage(filled);
  });

  const root = document.documentElement;
  const tellHeight = () =>
    tell("height", { height: Math.ceil(root.getBoundingClientRect().height) });
  new ResizeObserver(tellHeight).observe(root);
  tellHeight(); // a frame that is out of sight is not observed, and its host may be waiting

  draw(
    ({ search }) => [search.phase, search.results],
    ({ search, kind, input, touched }) => {
      if (search.phase !== "done") return;
      tell("ready");
      // The repeats would show whether the user's text holds something that the host put there.
      if (input.hasHostText && touched) return;
      const { found = 0, repeats = 0 } = search.results ?? {};
      tell("counts", { kind, found, repeats });
    },
  );
}

/**
 * Call `start` at once, when a frame scrolls into view, or when someone turns to the tool.
 * @param {Page} page
 * @param {() => void} start
 */
export function whenWanted({ settings, draw }, start) {
  if (settings.startsOnFocus) {
    for (const type of ["focusin", "pointerdown"]) addEventListener(type, start, true);
    draw(
      ({ touched }) => [touched],
      ({ touched }) => touched && start(),
    );
    if (document.hasFocus() && document.activeElement !== document.body) start();
  } else if (EMBEDDED) {
    const seen = (/** @type {IntersectionObserverEntry[]} */ entries) =>
      entries.some((entry) => entry.isIntersecting) && start();
    new IntersectionObserver(seen).observe(document.documentElement);
  } else {
    start();
  }
}
