// The strip under the list: where the chosen result is, its repeats, and what to do with it.
// It takes no room from the list, so nothing moves under the pointer that chose the result.
import { CATALOG } from "../catalog.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, iconButton } from "./dom.js";
import { contextLine, placeName } from "./words.js";

/** @param {import("../page.js").Page} page */
export function chosen({ emit, draw, settings }) {
  const where = element("span", { className: "where", ariaLive: "polite" });
  const words = element("p", { translate: false });
  draw(
    ({ chosen }) => [chosen?.row],
    ({ chosen, kind }) => {
      byId("chosen").hidden = !chosen;
      if (!chosen) return byId("chosen").replaceChildren();
      const { value, count } = chosen.row;
      const tools = CATALOG.kinds[kind].tools.filter((tool) => tool !== "duplicate-lines");
      const address = CATALOG.kinds[kind].is_link && webAddress(value);
      const controls = element(
        "div",
        { className: "row" },
        count > 1 && iconButton("previous", t("chosen.previous"), () => emit("stepRepeat", -1)),
        count > 1 && iconButton("next", t("chosen.next"), () => emit("stepRepeat", 1)),
        where,
        button(t("edit.button"), () => emit("startEditing", value), "quiet"),
        address && button(t("chosen.open"), () => openLink(address), "quiet"),
        ...tools
          .filter((tool) => settings.tabs.includes(tool))
          .map((tool) => button(t(`send.${tool}`), () => emit("send", tool, value), "quiet")),
      );
      fill(byId("chosen"), controls, words);
    },
  );
  draw(
    ({ chosen }) => [chosen],
    ({ chosen }) => {
      if (!chosen) return;
      const { row, nth, place } = chosen;
      const repeat = row.count > 1 && `${t("chosen.nth", { nth: nth + 1, total: row.count })} · `;
      fill(where, repeat, placeName(place));
      fill(words, contextLine(place.context));
    },
  );
}

/** Nothing for a link of another scheme, which could start a program. @param {string} url */
function webAddress(url) {
  const scheme = /^([a-z][a-z\d+.-]*):\/\//i.exec(url)?.[1].toLowerCase();
  if (!scheme) return `https://${url}`;
  return CATALOG.schemes.includes(scheme) ? url : undefined;
}

/**
 * A button and not a link, so the browser has nothing to prefetch.
 * @param {string} address
 */
function openLink(address) {
  window.open(address, "_blank", "noopener,noreferrer");
}
