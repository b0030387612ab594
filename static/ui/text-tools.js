// The two tools that turn one text into another: duplicate lines, and HTML entities.
import { asText } from "../controller/clipboard.js";
import { t } from "../messages/index.js";
import { byId, each } from "./dom.js";
import { connectToolField } from "./fields.js";
import { countsLine, showStatus, toolStatus } from "./words.js";

/** @import { Page } from "../page.js" */
/** @import { State } from "../store.js" */

/** @param {Page} page */
export function textTools(page) {
  const { emit, draw } = page;
  textTool(page, "duplicate-lines", ({ outputs }) => {
    const { reply = { found: 0, repeats: 0, empty: 0 } } = outputs["duplicate-lines"];
    const count = reply.empty;
    return countsLine(reply, count > 0 && { key: "lines.dropped", values: { count } });
  });
  textTool(page, "html-entities", ({ entitiesOptions }) =>
    t(entitiesOptions.decode ? "entities.decoded" : "entities.encoded"),
  );

  for (const [tick, name] of each("lines-option")) {
    tick.onchange = () => emit("setToolOption", "linesOptions", name, tick.checked);
  }
  for (const [tick, name] of each("entities-option")) {
    tick.onchange = () => emit("setToolOption", "entitiesOptions", name, tick.checked);
  }
  const direction = byId("direction");
  direction.onchange = () =>
    emit("setToolOption", "entitiesOptions", "decode", direction.value === "decode");
  draw(
    ({ linesOptions, entitiesOptions }) => [linesOptions, entitiesOptions],
    ({ linesOptions, entitiesOptions }) => {
      /** @type {Record<string, boolean>} */
      const options = { ...linesOptions, ...entitiesOptions };
      for (const [tick, name] of [...each("lines-option"), ...each("entities-option")]) {
        tick.checked = options[name];
      }
      direction.value = options.decode ? "decode" : "encode";
      for (const [tick] of each("entities-option")) tick.parentElement.hidden = options.decode;
    },
  );
}

/**
 * @param {Page} page
 * @param {"duplicate-lines" | "html-entities"} tool
 * @param {(state: State) => string} summary of an output
 */
function textTool(page, tool, summary) {
  page.emit("keepEarlyText", tool, byId(`${tool}-input`).value);
  connectToolField(page, tool, byId(`${tool}-input`));
  byId(`${tool}-copy`).onclick = () => page.emit("copyOutput", tool);
  page.draw(
    ({ outputs }) => [outputs[tool]],
    ({ outputs }) => {
      byId(`${tool}-output`).value = asText(outputs[tool].reply?.data);
      byId(`${tool}-copy`).disabled = !outputs[tool].reply?.data.length;
    },
  );
  page.draw(
    ({ outputs, search }) => [outputs[tool], search.phase],
    (state) => showStatus(byId(`${tool}-status`), toolStatus(state, tool) ?? summary(state)),
  );
}
