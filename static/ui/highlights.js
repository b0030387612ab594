// Shows matches in their source: behind the text in the box, or in an excerpt for anything else.
import { t } from "../messages/index.js";
import { byId, element, fill } from "./dom.js";
import { placeName } from "./words.js";

/** @import { Excerpt } from "../engine/requests.js" */

/** @param {import("../page.js").Page} page */
export function highlights({ emit, draw }) {
  /** @type {HTMLTextAreaElement} */
  const box = byId("text");
  /** @type {HTMLElement} */
  const layer = byId("highlights");
  box.addEventListener("scroll", () => (layer.scrollTop = box.scrollTop));
  byId("close-excerpt").onclick = () => {
    emit("closeExcerpt");
    box.focus();
  };

  draw(
    ({ marks }) => [marks],
    ({ marks, chosen, input }) => {
      // A box shows an empty last line, which another element needs a character for.
      fill(layer, marks && marked(marks), marks && "\u200b");
      layer.scrollTop = box.scrollTop;
      if (chosen?.place.source === input.id) markCurrent(layer, chosen.place.start);
    },
  );
  draw(
    ({ chosen }) => [chosen],
    ({ chosen, input }) => {
      layer.querySelector(".current")?.classList.remove("current");
      if (chosen?.place.source !== input.id) return;
      box.setSelectionRange(chosen.place.start, chosen.place.end);
      scrollTo(markCurrent(layer, chosen.place.start), box);
    },
  );
  draw(
    ({ excerpt }) => [excerpt],
    ({ excerpt: shown }) => {
      byId("excerpt").hidden = !shown;
      const text = byId("excerpt-text");
      fill(text, shown && marked(shown.excerpt));
      if (!shown) return;
      const { excerpt, place, source: { name = "" } = {} } = shown;
      const whole = excerpt.partial ? t("excerpt.start", { name }) : name;
      byId("excerpt-title").textContent = place ? placeName(place) : whole;
      text.scrollTop = 0;
      if (place) scrollTo(markCurrent(text, place.excerpt_start), text);
    },
  );
}

/** @param {Excerpt} excerpt */
function marked({ text, marks }) {
  const parts = document.createDocumentFragment();
  let done = 0;
  for (const [, start, end] of marks) {
    const mark = element("mark", {}, text.slice(start, end));
    mark.dataset.start = String(start);
    parts.append(text.slice(done, start), mark);
    done = end;
  }
  parts.append(text.slice(done));
  return parts;
}

/** @param {HTMLElement} parent @param {number} start */
function markCurrent(parent, start) {
  const mark = parent.querySelector(`[data-start="${start}"]`);
  mark?.classList.add("current");
  return mark;
}

/**
 * Scroll only the text, never the page.
 * @param {Element | null} mark
 * @param {HTMLElement} scroller
 */
function scrollTo(mark, scroller) {
  if (mark instanceof HTMLElement) scroller.scrollTop = mark.offsetTop - scroller.clientHeight / 3;
}
