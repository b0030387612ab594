// The line of what needs a look, and the near misses that it opens. Those are listed apart, with
// their reasons, and are not copied unless the user adds them.
import { countToReview, isReviewing } from "../controller/attention.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, icon } from "./dom.js";
import { suggestionLine } from "./suggestion.js";
import { placeName, shortened } from "./words.js";

/** @param {import("../page.js").Page} page */
export function nearMisses(page) {
  const { emit, draw } = page;
  reviewLine(page);
  draw(
    (state) => [isReviewing(state), state.search.assessment],
    (state) =>
      (byId("near-misses").hidden = !(
        isReviewing(state) && state.search.assessment?.near_miss_total
      )),
  );
  draw(
    ({ search }) => [search.assessment],
    ({ search }) => {
      const { near_misses: listed = [], near_miss_total: total = 0 } = search.assessment ?? {};
      const entries = listed.map((miss) => {
        const why = t("alert.about", {
          subject: placeName(miss),
          text: t(`reason.${miss.reason}`),
        });
        const value = element("code", { translate: false }, shortened(miss.value));
        const line = element(
          "div",
          { className: "suggestion" },
          element("span", {}, value, ` ${why}`),
          button(t("near_misses.add"), () => emit("addNearMiss", miss.value), "quiet"),
          button(t("edit.button"), () => emit("startEditing", miss.value), "quiet"),
        );
        return element("li", {}, line, suggestionLine(emit, miss));
      });
      const count = total - listed.length;
      const more = count > 0 && element("li", {}, t("list.more", { count }));
      fill(
        byId("near-misses"),
        element("p", {}, t("near_misses.heading")),
        element("ul", { tabIndex: 0, ariaLabel: t("near_misses.label") }, ...entries, more),
      );
    },
  );
}

/**
 * Once pressed, Use all keeps its place. So it keeps the focus too, and takes a second click.
 * @param {import("../page.js").Page} page
 */
function reviewLine({ emit, draw }) {
  const [toggle, useAll, undoAll] = ["review-toggle", "use-all", "undo-all"].map(byId);
  let isPressed = false;
  /** @type {unknown} */
  let assessed;
  toggle.onclick = () => emit(toggle.ariaExpanded === "true" ? "closeReview" : "openReview");
  useAll.onclick = (/** @type {MouseEvent} */ { detail }) => {
    if (detail > 1 || useAll.ariaDisabled === "true") return;
    isPressed = true;
    emit("closeReview");
    emit("useAllSuggestions");
  };
  undoAll.onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || emit("undoAllRepairs");

  draw(
    (state) => [state.search.assessment, state.repairs[state.kind], isReviewing(state)],
    (state) => {
      const { assessment } = state.search;
      const [count, changes] = [countToReview(state), state.repairs[state.kind].length];
      const suggestions = assessment?.hints.suggestions ?? 0;
      if (assessment !== assessed && !changes && !suggestions) isPressed = false;
      assessed = assessment;
      const focused = [toggle, useAll, undoAll].find((each) => each === document.activeElement);

      toggle.hidden = !count && !isReviewing(state);
      toggle.ariaExpanded = String(isReviewing(state));
      fill(toggle, icon("flag"), t("review.count", { count }), icon("next"));
      useAll.hidden = !suggestions && !isPressed;
      useAll.ariaDisabled = String(!suggestions);
      useAll.title = t("hint.suggestions", { count: suggestions });
      undoAll.hidden = !changes;
      undoAll.title = t("hint.repaired", { count: changes });
      byId("changes").textContent = changes && toggle.hidden ? undoAll.title : "";
      byId("review").hidden = toggle.hidden && useAll.hidden && undoAll.hidden;
      byId("review").classList.toggle("warning", !toggle.hidden);
      if (focused?.hidden) [useAll, toggle, byId("copy-all")].find((each) => !each.hidden).focus();
    },
  );
}
