// Building the page's elements. Strings only ever become text nodes, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "style">>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  fill(made, ...children);
  return made;
}

/**
 * Replace an element's content.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * An element of index.html.
 * @param {string} id
 * @returns {any}
 */
export function byId(id) {
  return document.getElementById(id);
}

/**
 * The elements of index.html that have `data-<name>`, each with its value.
 * @param {string} name
 * @returns {[any, any][]}
 */
export function each(name) {
  const found = [...document.querySelectorAll(`[data-${name}]`)];
  return found.map((one) => [one, one.getAttribute(`data-${name}`)]);
}

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `#icon-${name}`);
  svg.ariaHidden = "true";
  svg.append(use);
  return svg;
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", className, onclick: () => void onclick() }, label);
}

/** @param {string} name of the icon @param {string} label @param {() => unknown} onclick */
export function iconButton(name, label, onclick) {
  const made = button("", onclick, "quiet icon");
  made.ariaLabel = label;
  made.append(icon(name));
  return made;
}

/** @param {[string, string][]} choices values and labels */
export function select(choices) {
  return element("select", {}, ...choices.map(([value, label]) => new Option(label, value)));
}

/**
 * It is never attached, so that scripts which drive the page find one file input.
 * @param {{ multiple?: boolean, webkitdirectory?: boolean }} properties
 * @param {(files: File[]) => void} take
 */
export function filePicker(properties, take) {
  const picker = element("input", { type: "file", ...properties });
  picker.onchange = () => {
    if (picker.files?.length) take([...picker.files]);
    picker.value = ""; // so that the same files can be picked again
  };
  return picker;
}
