// The two tools that turn one text into another: duplicate lines, and HTML entities.
import { asText, copy } from "./clipboard.js";
import { button, byId, checkbox, element, fill, icon, keepPrivate, select } from "./dom.js";
import { foundAndRepeats, plural } from "./words.js";

/** @import { Session } from "../engine/session.js" */
/** @import { Tool } from "./companions.js" */

/** @param {Session} session */
export function duplicateLinesTool(session) {
  const { controls, values } = switches([
    ["sort", "Sort from A to Z", false],
    ["ignore_case", "Ignore letter case", false],
    ["trim", "Trim spaces around each line", false],
    ["drop_empty", "Drop empty lines", false],
  ]);
  return textTool(
    "duplicate-lines",
    "Lines",
    "Paste a list, one item a line.",
    controls,
    async (text) => {
      const reply = await session.tool("remove_duplicate_lines", values(), text);
      const empty = reply.empty ? `, ${plural(reply.empty, "empty line")} dropped` : "";
      return [asText(reply.data), foundAndRepeats(reply) + empty];
    },
  );
}

/** @param {Session} session */
export function entitiesTool(session) {
  const direction = select(
    [
      ["encode", "Encode"],
      ["decode", "Decode"],
    ],
    "encode",
  );
  const { controls, values } = switches([
    ["numeric", "Use numbers, like &#233;", false],
    ["non_ascii", "Also encode characters beyond ASCII", true],
  ]);
  const picker = element("label", { className: "picker" }, "Direction", direction);
  return textTool(
    "html-entities",
    "Input",
    "Paste text to encode, or entities to decode.",
    [picker, ...controls],
    async (text) => {
      const decode = direction.value === "decode";
      for (const control of controls) control.hidden = decode;
      const reply = await session.tool("convert_entities", { decode, ...values() }, text);
      return [asText(reply.data), decode ? "Decoded" : "Encoded"];
    },
  );
}

/** @param {[string, string, boolean][]} table each switch's name, label and default */
function switches(table) {
  const controls = table.map(([, label, on]) => checkbox(label, on, () => {}));
  const checked = (/** @type {number} */ at) => controls[at].querySelector("input")?.checked;
  return {
    controls,
    values: () => Object.fromEntries(table.map(([name], at) => [name, checked(at)])),
  };
}

/**
 * @param {string} tab
 * @param {string} label
 * @param {string} placeholder
 * @param {HTMLElement[]} controls
 * @param {(text: string) => Promise<[string, string]>} convert gives the output and its status
 * @returns {Tool}
 */
function textTool(tab, label, placeholder, controls, convert) {
  const field = keepPrivate(element("textarea", { id: `${tab}-input`, placeholder }));
  const output = keepPrivate(element("textarea", { readOnly: true, ariaLabel: "Result" }));
  const status = element("p", { className: "card-title", role: "status" });
  let latest = Promise.resolve();
  const copyResult = button(
    "Copy result",
    () => latest.then(() => copy(output.value, "Copied the result")),
    "primary",
  );
  copyResult.prepend(icon("copy"));

  /** @param {HTMLElement[]} head @param {HTMLElement} box @param {HTMLElement} [foot] */
  const card = (head, box, foot) =>
    element(
      "section",
      { className: "card" },
      element("div", { className: "card-head" }, ...head),
      element("div", { className: "editor" }, box),
      foot,
    );
  const title = element("label", { className: "card-title", htmlFor: field.id }, label);
  const options = element("div", { className: "options" }, ...controls);
  fill(byId(tab), card([title], field, options), card([status, copyResult], output));

  // Requests are answered in order, so the last answer is for the last input.
  async function update() {
    const text = field.value;
    const [converted, summary] = await convert(text);
    output.value = converted;
    status.textContent = text ? summary : "Ready";
    copyResult.disabled = !converted;
  }
  return { field, run: () => (latest = update()) };
}
