// Going through the results: their rows and ticks, and where each is in its source.
import { untickedRows, withUnticked } from "./ticks.js";

/** @import { Context } from "../controller.js" */
/** @import { Kind, Row } from "../engine/requests.js" */
/** @import { Source } from "../engine/uploads.js" */

// Past these, laying the text out a second time would slow typing down.
const MOST_CHARACTERS = 150_000;
const MOST_MARKS = 3000;
const EXCERPT_LENGTH = 4000;
const RESULTS_FIRST_MS = 30;

/** @param {Context} context @param {() => void} keepForUndo */
export function reviewEvents({ store, session, feedback }, keepForUndo) {
  /** @type {{ row: Row, nth: number } | undefined} */
  let wanted;
  let markTimer = 0;

  store.watch(
    ({ search }) => [search.results?.key],
    () => {
      wanted = undefined;
      store.update({ chosen: undefined, excerpt: undefined });
    },
  );
  store.watch(
    ({ search }) => [search.phase, search.slow, search.results],
    ({ search: { phase, slow, results } }) => {
      clearTimeout(markTimer);
      if (phase === "working" && !slow) return; // new marks are a moment away
      if (phase !== "done" || !results) return store.update({ marks: undefined });
      markTimer = setTimeout(() => markBox(results.kind).catch(feedback.report), RESULTS_FIRST_MS);
    },
  );

  /** @param {Kind} kind */
  async function markBox(kind) {
    const { id, text } = store.state.input;
    if (!text || text.length > MOST_CHARACTERS || store.state.search.facts.has(id)) {
      return store.update({ marks: undefined });
    }
    const excerpt = await session.ask("excerpt", { kind, id, length: MOST_CHARACTERS });
    store.update({ marks: { ...excerpt, marks: excerpt.marks.slice(0, MOST_MARKS) } });
  }

  /** @param {Kind} kind @param {{ add?: string[], remove?: string[] }} spellings */
  function changeTicks(kind, spellings) {
    store.update({ unticked: withUnticked(store, kind, spellings) });
  }

  /** @param {Row} row @param {number} step */
  async function goTo(row, step) {
    const mine = (wanted = { row, nth: (step + row.count) % row.count });
    const results = await session.settled();
    if (!results || mine !== wanted) return;
    const place = await session.ask("locate", {
      kind: results.kind,
      item: row.item,
      nth: mine.nth,
    });
    const { input, marks } = store.state;
    const isMarked =
      place.source === input.id && marks?.marks.some(([, start]) => start === place.start);
    const excerpt = isMarked ? undefined : { excerpt: place.excerpt, place };
    store.update({ chosen: { ...mine, place }, excerpt });
  }

  return {
    /** @param {number} start @param {number} stop */
    async fetchRows(start, stop) {
      const { kind, filters } = store.state;
      return (await session.ask("rows", { kind, start, stop, context: filters.context })).rows;
    },

    /** @param {Row} row @param {boolean} ticked */
    async tick(row, ticked) {
      const { kind } = store.state;
      keepForUndo();
      // What it was repaired from goes with it, so that undoing the repair keeps the tick as it is.
      const own = [row.value, ...row.repaired_as];
      if (ticked) {
        const others = own.flatMap((each) => untickedRows[kind].get(each)?.others ?? []);
        // So does what an undone repair had made of it, unless that has matches of its own.
        const made = [...untickedRows[kind].values()]
          .filter((was) => was.row.repaired_as.includes(row.value) && was.row.count === row.count)
          .flatMap((was) => [was.row.value, ...was.others]);
        return changeTicks(kind, { remove: [...own, ...row.unticked_as, ...others, ...made] });
      }
      // It takes effect at once. Its other spellings only matter once something else changes.
      const asked = session.call("spellings", { kind, value: row.value });
      untickedRows[kind].set(row.value, { row, others: [] });
      changeTicks(kind, { add: own });
      const others = (await asked).spellings.filter((spelling) => spelling !== row.value);
      if (!others.length || !store.state.unticked[kind].includes(row.value)) return;
      untickedRows[kind].set(row.value, { row, others });
      changeTicks(kind, { add: others });
    },

    /** Choosing the same result again steps to its next repeat. @param {Row} row */
    choose: (row) => goTo(row, row.item === wanted?.row.item ? wanted.nth + 1 : 0),

    /** @param {number} by */
    stepRepeat: async (by) => wanted && goTo(wanted.row, wanted.nth + by),

    /** Show how a file or a large paste starts. @param {Source} source */
    async preview(source) {
      const results = await session.settled();
      if (!results) return;
      const args = { kind: results.kind, id: source.id, length: EXCERPT_LENGTH };
      store.update({ excerpt: { excerpt: await session.ask("excerpt", args), source } });
    },

    closeExcerpt: () => store.update({ excerpt: undefined }),
  };
}
