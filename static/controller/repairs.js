// Suggestions that the user takes, and results that the user writes. The text itself never changes:
// the search is made again with the repairs, so counts, copies and downloads all follow.
import { PAGE_ROWS } from "../engine/session.js";
import { isUnticked, withUnticked } from "./ticks.js";

/** @import { Context } from "../controller.js" */
/** @import { Kind, Row } from "../engine/requests.js" */
/** `unticks` are the values that it handed an untick on to. */
/** @typedef {import("../store.js").Repair & { unticks?: string[] }} Repair */
/** A result or a near miss. @typedef {Pick<Row, "value"> & Partial<Row>} Entry */

/** @param {Context} context @param {() => void} keepForUndo */
export function repairEvents({ store, session }, keepForUndo) {
  /** With the unticks that they hand on. @param {Kind} kind @param {Repair[]} next */
  function setRepairs(kind, next) {
    const { repairs } = store.state;
    const [before, after] = [new Set(repairs[kind]), new Set(next)];
    const unticksOf = (/** @type {Repair} */ { unticks = [] }) => unticks;
    const unticked = withUnticked(store, kind, {
      add: next.filter((each) => !before.has(each)).flatMap(unticksOf),
      remove: repairs[kind].filter((each) => !after.has(each)).flatMap(unticksOf),
    });
    store.update({ repairs: { ...repairs, [kind]: next }, unticked, touched: true });
  }

  /** @param {(repairs: Repair[]) => Repair[]} change */
  function changeRepairs(change, kind = store.state.kind) {
    keepForUndo();
    setRepairs(kind, change(store.state.repairs[kind]));
  }

  /** Those of its next values that an entry has to untick. @param {Entry} entry @param {string[]} next */
  function handedOn(entry, next) {
    return isUnticked(store, entry) ? next.filter((value) => !isUnticked(store, { value })) : [];
  }

  /** Only the search knows what a result is listed as when it is as written. @param {string} value */
  async function listedInPlaceOf(value) {
    const results = await session.settled();
    for (let start = 0; results && start < results.shown; start += PAGE_ROWS) {
      const page = { kind: results.kind, start, stop: start + PAGE_ROWS, context: false };
      const { rows } = await session.ask("rows", page);
      const found = rows.filter(({ repaired_as }) => repaired_as.includes(value));
      if (found.length) return found.map((row) => row.value);
    }
    return [];
  }

  /** @param {Entry} entry @param {Repair["values"]} values */
  async function repair(entry, values) {
    const { kind } = store.state;
    const { value, suggestions = [], original } = entry;
    const isWritten = values?.length === 0;
    // It takes effect at once. Its other spellings only matter once an option changes.
    const asked = session.call("spellings", { kind, value });
    const next = isWritten && original ? [original] : (values ?? suggestions);
    const made = { spellings: [value], values, unticks: handedOn(entry, next) };
    changeRepairs((all) => [...all, made]);

    const spellings = [...new Set([value, ...(await asked).spellings])];
    const written = isWritten && isUnticked(store, entry) ? await listedInPlaceOf(value) : [];
    const more = handedOn(entry, written);
    if (spellings.length === 1 && !more.length) return;
    const widened = { spellings, values, unticks: [...made.unticks, ...more] };
    const all = store.state.repairs[kind].map((each) => (each === made ? widened : each));
    setRepairs(kind, all);
  }

  /** @param {boolean} defanged whether to make those results live, or to correct the others */
  async function useAll(defanged) {
    const results = await session.settled();
    if (!results) return;
    const { values } = await session.ask("with_suggestions", { kind: results.kind, defanged });
    const taken = values.map((value) => ({ spellings: [value], values: null }));
    changeRepairs((all) => all.concat(taken), results.kind);
  }

  return {
    /** @param {Entry} entry */
    useSuggestion: (entry) => repair(entry, null),

    /** @param {Row} row */
    useWritten: (row) => repair(row, []),

    /** @param {string} value */
    addNearMiss: (value) => repair({ value }, [value.replace(/\s*[\r\n]\s*/g, " ")]),

    useAllSuggestions: () => useAll(false),

    makeAllLive: () => useAll(true),

    /** @param {string} [editing] a value, or nothing to stop */
    startEditing: (editing) => store.update({ editing }),

    /** @param {string} text */
    async finishEditing(text) {
      const { editing, chosen } = store.state;
      store.update({ editing: undefined });
      if (editing === undefined || !text.trim()) return;
      await repair(chosen?.row.value === editing ? chosen.row : { value: editing }, [text.trim()]);
    },

    /** @param {Row} row */
    undoRepair({ value, repaired_as }) {
      const led = (/** @type {Repair} */ { spellings, values }) =>
        values?.includes(value) || spellings.some((each) => repaired_as.includes(each));
      changeRepairs((all) => all.filter((each) => !led(each)));
    },

    undoAllRepairs: () => changeRepairs(() => []),
  };
}
