// On the hosted page, the address, title, heading and guide follow the tab and the language.
import { OPENED, ROOT, pathOf } from "../address.js";
import { CATALOG } from "../catalog.js";
import { t } from "../messages/index.js";
import { byId } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function guide({ draw, settings }) {
  const first = { tab: settings.tab, language: settings.language };
  // The home page stays itself until a tool is chosen.
  let isHome = !OPENED.tab && !new URLSearchParams(location.search).has("kind");
  let hasMoved = false;
  draw(
    ({ tab }) => [tab],
    ({ tab, language }) => {
      isHome &&= tab === first.tab;
      hasMoved ||= tab !== first.tab || language !== first.language;
      const tool = isHome ? undefined : tab;
      showWords(tool);
      if (hasMoved) showAddress(pathOf(language, tool));
      for (const link of document.querySelectorAll("link[rel=canonical], link[hreflang]")) {
        const named = link.getAttribute("hreflang")?.replace("x-default", "en");
        link.setAttribute("href", CATALOG.siteUrl + pathOf(named ?? language, tool));
      }
    },
  );
}

/** @param {string} [tool] */
function showWords(tool) {
  /** @param {string} selector @param {string} key */
  function name(selector, key) {
    const element = /** @type {HTMLElement} */ (document.querySelector(selector));
    element.dataset.text = key;
    element.textContent = t(key);
  }
  name("title", tool ? `guide.${tool}.title` : "page.title");
  name("h1", tool ? `guide.${tool}.heading` : "page.tagline");
  const description = t(tool ? `guide.${tool}.description` : "guide.description");
  document.querySelector("meta[name=description]")?.setAttribute("content", description);
  byId("guide").hidden = !tool;
  for (const part of tool ? ["text", "input", "output"] : []) {
    name(`#guide [data-part=${part}]`, `guide.${tool}.${part}`);
  }
}

/** Tabs add nothing to the history, so Back still leaves the site. @param {string} path */
function showAddress(path) {
  const address = new URL(path + location.search + location.hash, ROOT);
  for (const name of ["kind", "lang"]) address.searchParams.delete(name);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari allows only so many changes in a row.
  }
}
