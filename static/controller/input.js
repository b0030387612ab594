// What the user enters: the box, files, folders, and pastes too large for the box.
import { CATALOG, byKind, isKind } from "../catalog.js";
import { BOX_LIMIT, changeBetween, withBoxLineEnds } from "../changes.js";
import { t } from "../messages/index.js";
import { ALL_TICKED, NO_AUDIT, NO_COMPARISON, NO_FILTERS, NO_INPUT, NO_REPAIRS } from "../store.js";
import { restoreChoices } from "./choices.js";
import { isPaste, newId, withHeld, withSource, withText, withoutSource } from "./edits.js";
import { sourcesDropped, sourcesPicked } from "./folders.js";
import { History } from "./history.js";

/** @import { Context } from "../controller.js" */
/** @import { Source } from "../engine/uploads.js" */
/** @import { Held, Input, State } from "../store.js" */
/** @import { Dropped } from "./folders.js" */
/** @import { Edit } from "./history.js" */
/** @typedef {Partial<State> & { input: Input }} Step */

const BY_KIND = /** @type {const} */ (["unticked", "repairs", "options"]);
const TOASTS = { undo: "toast.undo_in", redo: "toast.redo_in" };

/** @param {unknown} one @param {unknown} other */
const isAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Input} input @returns {Source[]} */
export function sourcesOf({ id, text, links, held }) {
  return text ? [{ id, name: "", content: text, links }, ...held] : held;
}

/** @param {Context} context */
export function inputEvents({ store, feedback }) {
  /** @type {History<Step>} */
  const history = new History(({ input }) =>
    sourcesOf(input).flatMap(({ id, content }) =>
      typeof content === "string" ? { id, length: content.length } : [],
    ),
  );

  /** The present values of what a step would change. @param {Step} step */
  const replacedBy = (step) =>
    /** @type {Step} */ (
      Object.fromEntries(Object.entries(store.state).filter(([key]) => key in step))
    );

  // Options are steps too, or Ctrl+Z after a hint's button would take the text away.
  let last = store.state;
  let isRecorded = false;
  store.watch(
    ({ options, audit, regionOrigin, choices }) => [options, audit, regionOrigin, choices],
    (state) => {
      const { options, audit, regionOrigin, choices } = last;
      last = state;
      const isSame = options === state.options && isAlike(audit, state.audit);
      if (isRecorded || isSame) return;
      history.record({ input: state.input, options, audit, regionOrigin, choices });
    },
  );

  /** Make a change that the history already has. @param {Partial<State>} step */
  function apply(step) {
    isRecorded = true;
    try {
      store.update({ ...step, allSelected: false });
    } finally {
      isRecorded = false;
    }
  }

  /**
   * Repairs go with the text that they were made for. Files that stay keep theirs.
   * @param {Input} next
   */
  function repairsLeftFor(next) {
    const { input, repairs } = store.state;
    if (Object.values(repairs).every((each) => !each.length)) return repairs;
    if (!input.held.some((source) => next.held.includes(source))) return NO_REPAIRS;
    const gone = sourcesOf(input)
      .filter((source) => isPaste(source) && !next.held.includes(source))
      .map(({ content }) => String(content).toLowerCase());
    const isGone = (/** @type {string} */ spelling) =>
      gone.some((text) => text.includes(spelling.toLowerCase()));
    return byKind((kind) => repairs[kind].filter(({ spellings }) => !spellings.some(isGone)));
  }

  /** The tab that a step changes, unless the open one shows it. @param {Step} step */
  function otherTabOf(step) {
    const { state } = store;
    if (step.input.id !== state.input.id) return undefined;
    const changed = state.tabs
      .filter(isKind)
      .filter((kind) =>
        BY_KIND.some((key) => step[key] && !isAlike(step[key][kind], state[key][kind])),
      );
    return changed.includes(state.kind) ? undefined : changed[0];
  }

  /**
   * A change by the user, which can be undone.
   * @param {Step} step
   * @param {Edit} [edit]
   * @param {boolean} [replacesText]
   */
  function change(step, edit, replacesText = !sourcesOf(step.input).length) {
    const { input, repairs: made, regionOrigin: origin } = store.state;
    const isNextText = replacesText && sourcesOf(input).length > 0;
    const regionOrigin = isNextText && origin === "chosen" ? "remembered" : origin;
    const repairs = isNextText ? repairsLeftFor(step.input) : made;
    const whole = { repairs, regionOrigin, ...step };
    history.record(replacedBy(whole), repairs === made ? edit : undefined);
    apply({ ...whole, touched: true });
  }

  /** A file's text is counted as it is read. @param {string} paste */
  function fits({ length: size }) {
    if (size > CATALOG.limit) {
      const values = { name: t("source.pasted"), size, limit: CATALOG.limit };
      feedback.warn({ key: "alert.too_large", values });
    }
    return size <= CATALOG.limit;
  }

  /** @param {Source[]} added */
  function hold(added) {
    const { input, tabs, kind } = store.state;
    if (tabs.some(isKind)) store.update({ tab: kind });
    if (added.length) change({ input: withHeld(input, [...input.held, ...added]) });
  }

  /** @param {string} content @param {string} [html] @returns {Held} */
  function largePaste(content, html) {
    const rich = html ? { id: newId(), html } : undefined;
    return { id: newId(), name: t("source.pasted"), content, rich };
  }

  return {
    /**
     * @param {Edit} edit
     * @param {{ html?: string, large?: string }} [pasted] `large` was kept out of the box
     */
    edit(edit, { html, large } = {}) {
      const { input: before, allSelected } = store.state;
      if (!before.text && !edit.text && !allSelected && !html && !large) return;
      const made = changeBetween(before.text, edit.text, edit.selection);
      const isPasted = edit.inputType === "insertFromPaste";
      const replacesAll = made.end > 0 && made.end - made.start === before.text.length;
      let input = withText(before, edit.text, made);
      if (allSelected || (isPasted && replacesAll)) {
        input = withHeld(
          input,
          input.held.filter((source) => !isPaste(source)),
        );
      }
      if (isPasted) input = { ...input, hiddenLinks: 0 };
      if (large) {
        // The box gets back what the paste would have replaced.
        if (!fits(large)) return store.update({ input: { ...before } });
        input = withHeld(input, [...input.held, largePaste(large, html)]);
      } else if (html) {
        const paste = { id: newId(), html, start: made.start, end: made.start + made.length };
        input = { ...input, pastes: [...input.pastes, paste] };
      }
      change({ input }, allSelected ? undefined : edit, allSelected || replacesAll);
    },

    /** @param {boolean} allSelected */
    selectAll(allSelected) {
      if (allSelected !== store.state.allSelected) store.update({ allSelected });
    },

    /** @param {File[]} files @param {(Dropped | Promise<Dropped>)[]} [folders] */
    async addFiles(files, folders = []) {
      const sources = sourcesDropped(feedback, files, folders);
      hold(sources instanceof Promise ? await sources : sources);
    },

    /** @param {File[]} files all that are in a picked folder */
    addFolder: (files) => hold(sourcesPicked(feedback, files)),

    /** @param {number} id of a source or a folder */
    removeSource(id) {
      const { input } = store.state;
      change({ input: withHeld(input, withoutSource(input.held, id)) });
    },

    /** @param {number} id @param {string} [encoding] */
    setEncoding: (id, encoding) =>
      change({ input: withSource(store.state.input, id, { encoding }) }),

    /** Added, not swapped in, so that a stray click costs nobody their text. */
    sample() {
      const { input } = store.state;
      const sample = t("input.sample_text");
      if (input.text.includes(sample)) return;
      change({ input: withText(input, input.text ? `${input.text}\n\n${sample}` : sample) });
    },

    clear() {
      store.update({ notices: [], dismissed: [] });
      const reset = {
        filters: NO_FILTERS,
        audit: NO_AUDIT,
        comparison: NO_COMPARISON,
        unticked: ALL_TICKED,
        repairs: NO_REPAIRS,
      };
      if (!sourcesOf(store.state.input).length) return store.update(reset);
      change({ input: { ...NO_INPUT, id: newId(), cleared: true }, ...reset });
    },

    /**
     * For the page around an embedded tool. Once the user has entered anything, the counts would
     * tell that page what it holds.
     * @param {string} text
     */
    fill(text) {
      if (store.state.touched || text.length > CATALOG.limit) return false;
      const input =
        text.length > BOX_LIMIT
          ? withHeld(NO_INPUT, [largePaste(text)])
          : withText(NO_INPUT, withBoxLineEnds(text));
      store.update({ input: { ...input, hasHostText: Boolean(text) } });
      return true;
    },

    /** Let Ctrl+Z take back a tick or a repair, and not the paste before it. */
    keepForUndo() {
      const { input, unticked, repairs } = store.state;
      history.record({ input, unticked, repairs });
    },

    /** @param {"undo" | "redo"} direction */
    undoInput(direction) {
      history.go(direction, (step) => {
        const replaced = replacedBy(step);
        const tab = otherTabOf(step);
        const { choices } = store.state;
        apply({
          ...step,
          ...(tab && { tab, kind: tab }),
          choices: step.choices ? restoreChoices(choices, step.choices.options) : choices,
        });
        if (tab) feedback.toast({ key: TOASTS[direction], values: { tab: t(`tab.${tab}`) } });
        return replaced;
      });
    },
  };
}
