// Defines <link-sift>, which shows linksift in a frame of its own. Built into a classic script.
import { matchLanguage } from "./messages/match.js";
import { LOOK, inkOn, presetTheme } from "./ui/look.js";

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const PAGE = new URL(".", script.src);
const PARAMETERS = ["kind", "tabs", "start", "theme", ...OPTION_NAMES];
const SANDBOX =
  "allow-scripts allow-same-origin allow-downloads allow-popups allow-popups-to-escape-sandbox";

class LinkSift extends HTMLElement {
  #frame = document.createElement("iframe");
  #probe = document.createElement("span"); // it inherits the site's styles
  #announceListening = () => {};
  #listening = this.#untilListening();

  constructor() {
    super();
    // Set through the CSSOM, which a host's content policy does not restrict.
    this.#frame.style.cssText = "display: block; width: 100%; height: 560px; border: 0";
    this.#frame.setAttribute("sandbox", SANDBOX);
    this.#frame.allow = "clipboard-write";
    this.#frame.loading = "lazy";
    this.#frame.referrerPolicy = "no-referrer";
    this.attachShadow({ mode: "open" });
  }

  // Attributes are read once: applying a change would reload the frame under someone's text.
  connectedCallback() {
    addEventListener("message", this.#hear);
    if (this.#frame.src) return;
    const address = new URL(PAGE);
    for (const name of PARAMETERS) {
      const value = this.getAttribute(name.replaceAll("_", "-"));
      if (value !== null) address.searchParams.set(name, value);
    }
    if (getComputedStyle(this).display === "inline") this.style.display = "block";
    this.shadowRoot?.append(this.#probe);
    for (const name of Object.keys(LOOK)) {
      const value = this.getAttribute(name);
      if (value !== null) address.searchParams.set(name, this.#resolved(name, value));
    }
    const around = this.parentElement?.closest("[lang]") ?? document.documentElement;
    const language = matchLanguage([this.lang, around.getAttribute("lang")], LANGUAGES);
    if (language) address.searchParams.set("lang", language);
    if (language && language !== "en") address.pathname += `${language}/`;
    if (this.lang && !matchLanguage([this.lang], LANGUAGES)) {
      address.searchParams.append("lang", this.lang);
    }
    this.#frame.title = this.getAttribute("label") ?? "linksift";
    const given = (/** @type {string} */ name) => address.searchParams.get(name) ?? "";
    const isSeeThrough = (/** @type {string} */ name) =>
      CSS.supports("color", given(name)) && !inkOn(given(name), this.#probe);
    const hasOwnTheme = ["light", "dark"].includes(given("theme"));
    const hasOwnCard = given("card") && !isSeeThrough("card");
    if (isSeeThrough("background") && !hasOwnTheme && !hasOwnCard) {
      address.searchParams.set("theme", this.#sitesTheme());
      this.#followSite();
    }
    // A frame is only see-through where its colour scheme is that of the page in it.
    const theme = presetTheme(address.searchParams, this.#probe) ?? "";
    this.#frame.style.colorScheme = ["light", "dark"].includes(theme) ? theme : "light dark";
    this.#frame.src = address.href;
    this.shadowRoot?.append(this.#frame);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#hear);
    this.#listening = this.#untilListening(); // a frame loads again when it is put back
  }

  /**
   * Put a text in the tool, unless its user has entered anything.
   * @param {string} text
   * @returns {Promise<boolean>} whether it was taken
   */
  async fill(text) {
    if (typeof text !== "string") throw new TypeError("fill takes a string");
    this.#frame.loading = "eager";
    await this.#listening;
    const { port1, port2 } = new MessageChannel();
    const message = { linksift: 1, type: "fill", detail: { text } };
    this.#frame.contentWindow?.postMessage(message, PAGE.origin, [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  }

  /**
   * A value with the site's variables filled in. One that has none such stays, for its message.
   * @param {string} name
   * @param {string} value
   */
  #resolved(name, value) {
    const inherited = getComputedStyle(this);
    if (name === "font" && value === "inherit") return inherited.fontFamily;
    if (value.toLowerCase() === "currentcolor") return inherited.color;
    this.#probe.style.cssText = "";
    this.#probe.style.setProperty("--value", value);
    return getComputedStyle(this.#probe).getPropertyValue("--value").trim() || value;
  }

  /** A site with light text is dark. */
  #sitesTheme() {
    return inkOn(getComputedStyle(this).color, this.#probe) === "#000" ? "dark" : "light";
  }

  /** A site changes its mode with the visitor's, or by a class or an attribute of its root. */
  #followSite() {
    const tell = async () => {
      await this.#listening;
      const theme = (this.#frame.style.colorScheme = this.#sitesTheme());
      const message = { linksift: 1, type: "theme", detail: { theme } };
      this.#frame.contentWindow?.postMessage(message, PAGE.origin);
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", tell);
    const observer = new MutationObserver(tell);
    for (const root of [document.documentElement, document.body]) {
      observer.observe(root, { attributes: true });
      root.addEventListener("transitionend", tell);
    }
  }

  /** @returns {Promise<void>} */
  #untilListening() {
    return new Promise((resolve) => (this.#announceListening = resolve));
  }

  /** @param {MessageEvent} event */
  #hear = ({ source, origin, data }) => {
    if (source !== this.#frame.contentWindow || origin !== PAGE.origin) return;
    if (data?.linksift !== 1) return;
    this.#announceListening();
    if (data.type === "height") this.#frame.style.height = `${data.detail.height}px`;
    else this.dispatchEvent(new CustomEvent(data.type, { detail: data.detail }));
  };
}

if (!customElements.get("link-sift")) customElements.define("link-sift", LinkSift);
