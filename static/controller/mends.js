// Suggestions that the user takes, and results that the user writes. The text itself never changes:
// the search is made again with the mends, so counts, copies and downloads all follow.

/** @import { Context } from "../controller.js" */
/** @import { Kind, Row } from "../engine/requests.js" */
/** @import { Mend } from "../store.js" */

/** @param {Context} context @param {() => void} keepForUndo */
export function mendEvents({ store, session }, keepForUndo) {
  /** @param {Kind} kind @param {(mends: Mend[]) => Mend[]} change */
  function changeMends(kind, change, { byUser = true } = {}) {
    if (byUser) keepForUndo();
    const { mends } = store.state;
    store.update({ mends: { ...mends, [kind]: change(mends[kind]) }, touched: true });
  }

  /**
   * @param {string} value of a result or a near miss
   * @param {Mend["values"]} values
   */
  async function mend(value, values) {
    const { kind } = store.state;
    // It takes effect at once. Its other spellings only matter once an option changes.
    const asked = session.call("spellings", { kind, value });
    const made = { spellings: [value], values };
    changeMends(kind, (all) => [...all, made]);
    const spellings = [...new Set([value, ...(await asked).spellings])];
    if (spellings.length === 1) return;
    const widened = (/** @type {Mend} */ each) => (each === made ? { spellings, values } : each);
    changeMends(kind, (all) => all.map(widened), { byUser: false });
  }

  return {
    /** @param {string} value */
    useSuggestion: (value) => mend(value, null),

    /** @param {string} value */
    addNearMiss: (value) => mend(value, [value.replace(/\s*[\r\n]\s*/g, " ")]),

    async useAllSuggestions() {
      const results = await session.settled();
      if (!results) return;
      const { values } = await session.ask("with_suggestions", { kind: results.kind });
      const taken = values.map((value) => ({ spellings: [value], values: null }));
      changeMends(results.kind, (all) => all.concat(taken));
    },

    /** @param {string} [editing] a value, or nothing to stop */
    startEditing: (editing) => store.update({ editing }),

    /** @param {string} text */
    async finishEditing(text) {
      const { editing } = store.state;
      store.update({ editing: undefined });
      if (editing !== undefined && text.trim()) await mend(editing, [text.trim()]);
    },

    /** @param {Row} row */
    undoMend({ value, mended_as }) {
      const led = (/** @type {Mend} */ { spellings, values }) =>
        values?.includes(value) || spellings.some((each) => mended_as.includes(each));
      changeMends(store.state.kind, (all) => all.filter((each) => !led(each)));
    },

    undoAllMends: () => changeMends(store.state.kind, () => []),
  };
}
