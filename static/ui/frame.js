// The page inside someone else's frame. The host hears of heights and counts, and nothing else.

export const EMBEDDED = window.parent !== window;

/** @type {Record<string, string>} */
const lastSent = {};

/** @param {"ready" | "counts" | "height"} type @param {Record<string, number | string>} detail */
export function tellHost(type, detail = {}) {
  const summary = JSON.stringify(detail);
  if (!EMBEDDED || lastSent[type] === summary) return;
  lastSent[type] = summary;
  window.parent.postMessage({ linksift: 1, type, detail }, "*");
}

export function reportHeight() {
  const root = document.documentElement;
  const report = () =>
    tellHost("height", { height: Math.ceil(root.getBoundingClientRect().height) });
  if (EMBEDDED) new ResizeObserver(report).observe(root);
}

/**
 * Call `start` at once, or in a frame when it scrolls into view.
 * @param {() => void} start
 */
export function whenInView(start) {
  if (!EMBEDDED) return start();
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(document.documentElement);
}
