// Suggestions that the user takes, and results that the user writes. The text itself never changes:
// the search is made again with the repairs, so counts, copies and downloads all follow.

/** @import { Context } from "../controller.js" */
/** @import { Kind, Row } from "../engine/requests.js" */
/** @import { Repair } from "../store.js" */

/** @param {Context} context @param {() => void} keepForUndo */
export function repairEvents({ store, session }, keepForUndo) {
  /** @param {Kind} kind @param {(repairs: Repair[]) => Repair[]} change */
  function changeRepairs(kind, change, { byUser = true } = {}) {
    if (byUser) keepForUndo();
    const { repairs } = store.state;
    store.update({ repairs: { ...repairs, [kind]: change(repairs[kind]) }, touched: true });
  }

  /**
   * @param {string} value of a result or a near miss
   * @param {Repair["values"]} values
   */
  async function repair(value, values) {
    const { kind } = store.state;
    // It takes effect at once. Its other spellings only matter once an option changes.
    const asked = session.call("spellings", { kind, value });
    const made = { spellings: [value], values };
    changeRepairs(kind, (all) => [...all, made]);
    const spellings = [...new Set([value, ...(await asked).spellings])];
    if (spellings.length === 1) return;
    const widened = (/** @type {Repair} */ each) => (each === made ? { spellings, values } : each);
    changeRepairs(kind, (all) => all.map(widened), { byUser: false });
  }

  /** @param {boolean} defanged whether to make those results live, or to correct the others */
  async function useAll(defanged) {
    const results = await session.settled();
    if (!results) return;
    const { values } = await session.ask("with_suggestions", { kind: results.kind, defanged });
    const taken = values.map((value) => ({ spellings: [value], values: null }));
    changeRepairs(results.kind, (all) => all.concat(taken));
  }

  return {
    /** @param {string} value */
    useSuggestion: (value) => repair(value, null),

    /** @param {string} value */
    useWritten: (value) => repair(value, []),

    /** @param {string} value */
    addNearMiss: (value) => repair(value, [value.replace(/\s*[\r\n]\s*/g, " ")]),

    useAllSuggestions: () => useAll(false),

    makeAllLive: () => useAll(true),

    /** @param {string} [editing] a value, or nothing to stop */
    startEditing: (editing) => store.update({ editing }),

    /** @param {string} text */
    async finishEditing(text) {
      const { editing } = store.state;
      store.update({ editing: undefined });
      if (editing !== undefined && text.trim()) await repair(editing, [text.trim()]);
    },

    /** @param {Row} row */
    undoRepair({ value, repaired_as }) {
      const led = (/** @type {Repair} */ { spellings, values }) =>
        values?.includes(value) || spellings.some((each) => repaired_as.includes(each));
      changeRepairs(store.state.kind, (all) => all.filter((each) => !led(each)));
    },

    undoAllRepairs: () => changeRepairs(store.state.kind, () => []),
  };
}
