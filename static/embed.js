// Defines <link-sift>, which shows linksift in a frame of its own. A classic script.

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const PAGE = new URL(".", script.src);
const PARAMETERS = ["kind", "tabs", "theme", "accent", ...OPTION_NAMES];
const SANDBOX =
  "allow-scripts allow-same-origin allow-downloads allow-popups allow-popups-to-escape-sandbox";

class LinkSift extends HTMLElement {
  #frame = document.createElement("iframe");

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
    this.#frame.title = this.getAttribute("label") ?? "linksift";
    this.#frame.src = address.href;
    if (getComputedStyle(this).display === "inline") this.style.display = "block";
    this.shadowRoot?.append(this.#frame);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#hear);
  }

  /** @param {MessageEvent} event */
  #hear = ({ source, origin, data }) => {
    if (source !== this.#frame.contentWindow || origin !== PAGE.origin) return;
    if (data?.linksift !== 1) return;
    if (data.type === "height") this.#frame.style.height = `${data.detail.height}px`;
    else this.dispatchEvent(new CustomEvent(data.type, { detail: data.detail }));
  };
}

if (!customElements.get("link-sift")) customElements.define("link-sift", LinkSift);
