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

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} changed */
export function checkbox(label, checked, changed) {
  const input = element("input", { type: "checkbox", checked });
  input.onchange = () => changed(input.checked);
  return element("label", { className: "check" }, input, label);
}

/** @param {[string, string][]} choices values and labels @param {string} value */
export function select(choices, value) {
  const made = element("select", {}, ...choices.map(([key, label]) => new Option(label, key)));
  made.value = value;
  return made;
}

/**
 * Turn off the helpers that can send a field's text away.
 * @template {HTMLElement} T
 * @param {T} field
 */
export function keepPrivate(field) {
  for (const name of ["autocomplete", "autocorrect", "autocapitalize"]) {
    field.setAttribute(name, "off");
  }
  for (const name of ["spellcheck", "writingsuggestions", "data-gramm"]) {
    field.setAttribute(name, "false");
  }
  field.translate = false;
  return field;
}
