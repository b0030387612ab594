// The three companion tools. The open one's output follows its text and options.
import { TOOLS, isKind, isTool } from "../catalog.js";
import { BOX_LIMIT } from "../changes.js";
import { asEngineError } from "../engine/errors.js";
import { t } from "../messages/index.js";
import { NO_INPUT } from "../store.js";
import { asText, copy } from "./clipboard.js";
import { isPaste } from "./edits.js";
import { History } from "./history.js";
import { sourcesOf } from "./input.js";

/** @import { Tool } from "../catalog.js" */
/** @import { Context } from "../controller.js" */
/** @import { State } from "../store.js" */
/** @import { Edit } from "./history.js" */

const SLOW_MS = 200;
const COPIED = { key: "toast.copied_text" };

/** @param {Context} context */
export function companionEvents(context) {
  const { store, session, feedback } = context;
  /** @type {Record<string, History<string>>} */
  const histories = {};
  for (const tool of TOOLS) {
    histories[tool] = new History((text) => [{ id: {}, length: text.length }]);
  }
  /** @type {Partial<Record<Tool, Promise<State["outputs"][Tool]>>>} */
  const latest = {};

  store.watch(
    (state) => [
      state.tab,
      state.toolTexts,
      state.linesOptions,
      state.entitiesOptions,
      state.language,
    ],
    run,
  );

  /** @param {Tool} tool */
  function request(tool) {
    const { toolTexts, linesOptions, entitiesOptions, language } = store.state;
    const text = toolTexts[tool];
    if (tool === "url-parser") return text.trim() && session.call("parse_url", {}, text);
    if (tool === "html-entities")
      return text && session.call("convert_entities", entitiesOptions, text);
    return text && session.call("remove_duplicate_lines", { ...linesOptions, language }, text);
  }

  /** @param {Tool} tool @returns {Promise<any>} */
  async function outputOf(tool) {
    try {
      return { reply: (await request(tool)) || undefined };
    } catch (error) {
      return { error: asEngineError(error) };
    }
  }

  async function run() {
    const { tab } = store.state;
    if (!isTool(tab)) return;
    const coming = (latest[tab] = outputOf(tab));
    const show = (/** @type {State["outputs"][Tool]} */ output) =>
      coming === latest[tab] &&
      store.update({ outputs: { ...store.state.outputs, [tab]: output } });
    const timer = setTimeout(() => show({ slow: true }), SLOW_MS);
    show(await coming);
    clearTimeout(timer);
  }

  /** @param {Tool} tool @param {string} text */
  function setText(tool, text) {
    store.update({
      tab: tool,
      toolTexts: { ...store.state.toolTexts, [tool]: text },
      touched: true,
    });
  }

  return {
    /** @param {Tool} tool @param {Edit} edit */
    editTool(tool, edit) {
      histories[tool].record(store.state.toolTexts[tool], edit);
      setText(tool, edit.text);
    },

    /**
     * Keep what was entered before the script came. The box may have stood in the tool's place.
     * @param {Tool} tool
     * @param {string} typed what its own field holds
     */
    keepEarlyText(tool, typed) {
      const { input, tab, tabs } = store.state;
      if (tab !== tool) return;
      const boxed = sourcesOf(input).filter(isPaste);
      const text = typed || boxed.map(({ content }) => content).join("\n");
      if (!text) return;
      if (!tabs.some(isKind)) store.update({ input: NO_INPUT });
      histories[tool].record("");
      setText(tool, text);
    },

    /** @param {Tool} tool @param {string} text */
    send(tool, text) {
      if (text.length > BOX_LIMIT) return feedback.warn({ key: "alert.too_long_to_send" });
      histories[tool].record(store.state.toolTexts[tool]);
      setText(tool, text);
    },

    /** @param {"linesOptions" | "entitiesOptions"} options @param {string} name @param {boolean} on */
    setToolOption: (options, name, on) =>
      store.update({ [options]: { ...store.state[options], [name]: on } }),

    /** @param {Tool} tool */
    async copyOutput(tool) {
      const coming = latest[tool]?.then(({ reply }) => reply && { data: reply.data, done: COPIED });
      if (coming) await copy(context, coming);
    },

    /** The parts and then the decoded query, as two columns for a spreadsheet. */
    async copyParts() {
      const { reply } = store.state.outputs["url-parser"];
      if (!reply) return;
      const names = reply.parts.map(([name]) => `${t(`url.part.${name}`)}\t`);
      const lines = asText(reply.data).split("\n");
      const data = lines.map((line, at) => (names[at] ?? "") + line).join("\n");
      await copy(context, Promise.resolve({ data, done: COPIED }));
    },

    /** @param {Tool} tool @param {"undo" | "redo"} direction */
    undoTool(tool, direction) {
      histories[tool].go(direction, (text) => {
        const replaced = store.state.toolTexts[tool];
        setText(tool, text);
        return replaced;
      });
    },

    retryTools: run,
  };
}
