// The second paste and the files which the results are compared with.
import { BOX_LIMIT, withBoxLineEnds } from "../changes.js";
import { t } from "../messages/index.js";
import { newId, withoutSource } from "./edits.js";
import { sourcesDropped, sourcesPicked } from "./folders.js";

/** @import { Context } from "../controller.js" */
/** @import { CompareMode, PastedLink } from "../engine/requests.js" */
/** @import { Source } from "../engine/uploads.js" */
/** @import { Comparison } from "../store.js" */
/** @import { Dropped } from "./folders.js" */

/** @param {Comparison} comparison */
export function othersOf({ pasted, files }) {
  return pasted ? [pasted, ...files] : files;
}

/** @param {Context} context */
export function compareEvents({ store, session, feedback }) {
  /** @param {Partial<Comparison>} changed */
  function change(changed) {
    store.update({ comparison: { ...store.state.comparison, ...changed }, touched: true });
  }

  /** @param {Source[]} added */
  const addFiles = (added) => change({ files: [...store.state.comparison.files, ...added] });

  /** @param {string} content all that the field holds @param {PastedLink[]} added */
  function compareWith(content, added = []) {
    const links = [...(store.state.comparison.pasted?.links ?? []), ...added];
    change({ pasted: content ? { id: newId(), name: "", content, links } : undefined });
  }

  return {
    compareWith,

    /**
     * A draft's links are behind its words, here as in the box.
     * @param {{ plain: string, html: string }} pasted
     * @param {[string, string]} around the field's text before and after the paste
     */
    async pasteToCompare({ plain, html }, [before, after]) {
      const versions = JSON.stringify([html, withBoxLineEnds(plain)]);
      const { text = plain, links = [] } = html
        ? await session.call("rich_paste", {}, versions)
        : {};
      const whole = before + text + after;
      if (whole.length <= BOX_LIMIT) compareWith(whole, links);
      else addFiles([{ id: newId(), name: t("source.pasted"), content: text, links }]);
    },

    /** @param {File[]} files @param {(Dropped | Promise<Dropped>)[]} [folders] */
    async compareWithFiles(files, folders = []) {
      const sources = sourcesDropped(feedback, files, folders);
      addFiles(sources instanceof Promise ? await sources : sources);
    },

    /** @param {File[]} files all that are in a picked folder */
    compareWithFolder: (files) => addFiles(sourcesPicked(feedback, files)),

    /** @param {number} id of a source or a folder */
    removeOther: (id) => change({ files: withoutSource(store.state.comparison.files, id) }),

    /** @param {CompareMode} mode */
    setCompareMode: (mode) => change({ mode }),
  };
}
