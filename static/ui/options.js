// The open kind's options, from the table that the Python package defines.
import { CATALOG } from "./catalog.js";
import { button, byId, checkbox, element, fill, select } from "./dom.js";
import { plural } from "./words.js";

/** @import { Kind } from "../engine/replies.js" */

/** @param {string} code */
const regionName = (code) => new Intl.DisplayNames("en", { type: "region" }).of(code) ?? code;

export class OptionsPanel {
  #settings;
  #changed;
  #hinted = 0;

  /** @param {import("./settings.js").Settings} settings @param {() => void} changed */
  constructor(settings, changed) {
    this.#settings = settings;
    this.#changed = changed;
  }

  /** @param {Kind} kind */
  open(kind) {
    const values = this.#settings.options[kind];
    const options = CATALOG.options.filter(({ defaults }) => kind in defaults);
    const folded = options.filter(({ cleaning }) => cleaning);
    /** @param {import("./catalog.js").Option} option */
    const control = ({ name, label, defaults }) =>
      defaults[kind] === null
        ? element("label", { className: "picker" }, label, this.#regionPicker())
        : checkbox(label, Boolean(values[name]), (on) => this.#set(kind, name, on));
    // A remembered option that changes the results must not be out of sight.
    const open = folded.some(({ name, defaults }) => values[name] !== defaults[kind]);
    fill(
      byId("options"),
      ...options.filter((option) => !folded.includes(option)).map(control),
      element("details", { open }, element("summary", {}, "Cleaning"), ...folded.map(control)),
    );
  }

  /**
   * Hint at the region when digits look like national numbers.
   * @param {import("../engine/session.js").State} state
   */
  show({ doubts }) {
    const count = this.#settings.options.phone.region ? 0 : (doubts?.needs_region ?? 0);
    if (count === this.#hinted) return;
    this.#hinted = count;
    const region = suggestedRegion();
    const use = () => {
      this.#set("phone", "region", region ?? null);
      this.open("phone");
      byId("region").focus();
    };
    const looks = plural(count, "number looks", "numbers look");
    byId("region-hint").hidden = !count;
    fill(
      byId("region-hint"),
      element("span", {}, `${looks} national. Choose a region to read numbers with no +.`),
      region && button(`Use ${regionName(region)}`, use),
    );
  }

  #regionPicker() {
    const names = new Intl.DisplayNames("en", { type: "region" });
    const regions = CATALOG.regions
      .map((code) => /** @type {[string, string]} */ ([code, names.of(code) ?? code]))
      .sort((a, b) => a[1].localeCompare(b[1], "en"));
    const suggested = suggestedRegion();
    const picker = select(
      [
        ["", "None: North American shapes"],
        ...regions.filter(([code]) => code === suggested),
        ...regions.filter(([code]) => code !== suggested),
      ],
      String(this.#settings.options.phone.region ?? ""),
    );
    if (suggested) picker.options[1].text += " (suggested)";
    picker.id = "region";
    picker.onchange = () => this.#set("phone", "region", picker.value || null);
    return picker;
  }

  /** @param {Kind} kind @param {string} name @param {boolean | string | null} value */
  #set(kind, name, value) {
    this.#settings.setOption(kind, name, value);
    this.#changed();
  }
}

/** Only ever offered: a browser's language says little about whose numbers these are. */
function suggestedRegion() {
  try {
    const { region } = new Intl.Locale(navigator.language).maximize();
    return CATALOG.regions.find((code) => code === region);
  } catch {
    return undefined;
  }
}
