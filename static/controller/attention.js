// Opening and closing what needs a look: the flagged results, and the near misses.

/** @import { Context } from "../controller.js" */
/** @import { Filters, State } from "../store.js" */

/** @param {State} state */
export function countToReview({ search: { assessment } }) {
  return assessment ? assessment.flagged + assessment.near_miss_total : 0;
}

/** @param {State} state */
export function isReviewing({ reviewing, filters }) {
  return reviewing || filters.flagged === "only";
}

/** @param {Context} context */
export function attentionEvents({ store }) {
  /** @param {boolean} reviewing @param {boolean} onlyFlagged */
  function show(reviewing, onlyFlagged) {
    const { filters } = store.state;
    if (onlyFlagged === (filters.flagged === "only")) return store.update({ reviewing });
    store.update({ reviewing, filters: { ...filters, flagged: onlyFlagged ? "only" : "all" } });
  }

  /** @type {Filters | undefined} */
  let lastWithResults;
  // When the last flagged result is gone, the whole list comes back.
  store.watch(
    ({ search }) => [search.results],
    ({ search: { results }, filters }) => {
      if (results?.shown) lastWithResults = filters;
      else if (results && filters === lastWithResults && filters.flagged === "only")
        show(true, false);
    },
  );
  store.watch(
    (state) => [countToReview(state), state.reviewing],
    (state) => state.reviewing && !countToReview(state) && store.update({ reviewing: false }),
  );

  return {
    openReview: () => show(true, Boolean(store.state.search.assessment?.flagged)),
    closeReview: () => show(false, false),
  };
}
