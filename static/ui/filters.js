// The drawer that filters, sorts and groups, and the button for flagged results.
import { byId, fill, icon } from "./dom.js";

/** @import { Kind, View } from "../engine/replies.js" */

export class Filters {
  /** @type {HTMLFormElement} */
  #form = byId("filters");

  /** @param {() => void} changed */
  constructor(changed) {
    const form = this.#form;
    form.oninput = changed;
    form.onsubmit = (event) => event.preventDefault();
    form.onreset = () => setTimeout(changed); // the fields are reset after the event
    byId("flagged-toggle").onclick = () => {
      form.flagged.value = form.flagged.value === "only" ? "all" : "only";
      changed();
    };
  }

  get context() {
    return Boolean(this.#form.context.checked);
  }

  /** @returns {View} */
  get view() {
    const { containing, excludes, domain, exclude_domain, flagged, order, group } = this.#form;
    return {
      contains: containing.value,
      excludes: excludes.value,
      domain: domain.value,
      exclude_domain: exclude_domain.value,
      flagged: flagged.value,
      order: order.value,
      group: group.checked,
    };
  }

  reset() {
    this.#form.reset();
  }

  /** @param {Kind} kind */
  open(kind) {
    for (const field of this.#form.querySelectorAll("[data-needs-host]")) {
      field.toggleAttribute("hidden", kind === "phone");
    }
  }

  /** @param {import("../engine/session.js").State} state */
  show({ doubts, results }) {
    const toggle = byId("flagged-toggle");
    const only = this.view.flagged === "only";
    const label = `${doubts?.flagged ?? 0} flagged`;
    toggle.hidden = !doubts?.flagged && !only;
    toggle.ariaPressed = String(only);
    if (toggle.textContent !== label) fill(toggle, icon("flag"), label);
    const filtering = Boolean(results && results.shown < results.found);
    byId("filter-toggle").classList.toggle("active", filtering);
  }
}

/**
 * Open one drawer at a time from its button.
 * @param {HTMLElement[]} toggles
 */
export function connectDrawers(toggles) {
  for (const toggle of toggles) {
    toggle.onclick = () => {
      const opening = toggle.ariaExpanded !== "true";
      for (const other of toggles) {
        const open = opening && other === toggle;
        other.ariaExpanded = String(open);
        byId(other.getAttribute("aria-controls") ?? "").hidden = !open;
      }
    };
  }
}
