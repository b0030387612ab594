// The results, each with its tick, label, count, notes and copy button.
import { PAGE_ROWS } from "../engine/session.js";
import { number, t } from "../messages/index.js";
import { button, byId, element, icon, iconButton } from "./dom.js";
import { REPAIRED, originLine } from "./origin.js";
import { guardRowActions } from "./row-actions.js";
import { liveLine, suggestionLine } from "./suggestion.js";
import { VirtualList } from "./virtual-list.js";
import { contextLine, placeName, shortened } from "./words.js";

/** @import { Row } from "../engine/requests.js" */

const MOST_SPELLINGS = 3;

/** @param {import("../page.js").Page} page */
export function resultList({ emit, draw }) {
  const list = new VirtualList(byId("results"), PAGE_ROWS, drawRow, async (start, stop) =>
    emit("fetchRows", start, stop),
  );
  /** @type {Set<string>} */
  let unticked = new Set();
  let chosen = -1;
  guardRowActions();

  /** @param {HTMLElement} drawn @param {Row} row */
  function showState(drawn, { item, value, unticked_as }) {
    const tick = /** @type {HTMLInputElement} */ (drawn.querySelector("input"));
    tick.checked = ![value, ...unticked_as].some((spelling) => unticked.has(spelling));
    const choose = /** @type {HTMLElement} */ (drawn.querySelector(".value"));
    choose.ariaCurrent = item === chosen ? "true" : null;
  }

  /** @param {Row} row */
  function drawRow(row) {
    const { label, count, spellings, notes, original, group, place } = row;
    const value = shortened(row.value);
    const tick = element("input", { type: "checkbox", ariaLabel: t("result.include", { value }) });
    tick.onchange = () => emit("tick", row, tick.checked);
    const drawn = element(
      "li",
      {},
      group && groupHeading(group),
      element(
        "div",
        { className: "result" },
        tick,
        button(value, () => emit("choose", row), "value"),
        count > 1 && element("span", { className: "count" }, `×${number(count)}`),
        iconButton("copy", t("result.copy", { value }), () => emit("copyResult", row.value)),
      ),
      !label.includes(row.value) &&
        label &&
        label !== original &&
        element("p", { className: "label" }, element("bdi", {}, label)),
      spellings.length > 0 && spellingsLine(spellings),
      ...notes.filter((code) => ![...REPAIRED, "defanged"].includes(code)).map(noteLine),
      row.defanged ? liveLine(emit, row) : suggestionLine(emit, row),
      originLine(emit, row),
      place &&
        element(
          "p",
          {},
          t("alert.about", { subject: placeName(place), text: "" }),
          contextLine(place.context),
        ),
    );
    showState(drawn, row);
    return drawn;
  }

  draw(
    (state) => [state.unticked[state.kind], state.chosen?.row],
    (state) => {
      unticked = new Set(state.unticked[state.kind]);
      chosen = state.chosen?.row.item ?? -1;
      list.forEachDrawn(showState);
    },
  );
  draw(
    ({ kind, filters }) => [kind, filters],
    () => (byId("results").scrollTop = 0),
  );
  draw(
    ({ search }) => [search.results?.key],
    ({ search: { results } }) => {
      byId("results").hidden = !results?.shown;
      list.reset(t("result.list"), results?.shown ?? 0, results?.rows ?? []);
    },
  );
  draw(
    ({ search }) => [search.results?.labelled],
    ({ search: { results } }) => list.renew(results?.rows ?? []),
  );
  draw(
    ({ search }) => [search.phase],
    ({ search }) => search.phase === "done" && list.refresh(), // a page may have been refused
  );
}

/** @param {string} code */
function noteLine(code) {
  return element("p", { className: "row-note" }, icon("flag"), t(`note.${code}`));
}

/** @param {string[]} spellings the first is the row's own */
function spellingsLine([, ...others]) {
  const count = others.length - MOST_SPELLINGS;
  const shown = others.slice(0, MOST_SPELLINGS).map((each) => element("code", {}, shortened(each)));
  const more = count > 0 && t("list.more", { count });
  return element("p", { className: "spellings" }, t("result.also"), ...shown, more);
}

/** @param {NonNullable<Row["group"]>} group */
function groupHeading({ host, size }) {
  const count = element("span", {}, ` ${t("result.group_size", { count: size })}`);
  return element("div", { className: "group" }, element("b", {}, host), count);
}
