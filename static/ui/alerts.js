// The page's one alert: a failure with its retry, files that cannot be read, and warnings.
import { EngineError } from "../engine/engine.js";
import { button, byId, element, fill, iconButton } from "./dom.js";

/** @type {Record<string, string>} */
const ADVICE = {
  load: "Check the connection.",
  memory: "Try less at a time, or use the linksift command, which reads a file in pieces.",
};

export class Alerts {
  #retry;
  /** @type {string[]} */
  #warnings = [];
  /** @type {string[]} */
  #fileErrors = [];
  /** @type {EngineError | undefined} */
  #failure;
  #shown = "";

  /** @param {() => void} retry */
  constructor(retry) {
    this.#retry = retry;
  }

  /**
   * A message that stays until it is dismissed.
   * @param {string} message
   */
  warn(message) {
    if (!this.#warnings.includes(message)) this.#warnings.push(message);
    this.#render();
  }

  /**
   * Show why a request failed, unless it was merely overtaken.
   * @param {any} error
   */
  report = (error) => {
    if (error?.code !== "stale") this.warn(error.message);
  };

  dismissAll() {
    this.#warnings = [];
    this.#render();
  }

  /** @param {import("../engine/session.js").State} state */
  show({ failure, facts }) {
    this.#failure = failure;
    this.#fileErrors = [...facts.values()].flatMap((fact) =>
      fact instanceof EngineError ? [fact.message] : fact.warnings,
    );
    this.#render();
  }

  #render() {
    const failure = this.#failure;
    // An alert is read out whenever it is redrawn.
    const shown = JSON.stringify([failure?.message, this.#fileErrors, this.#warnings]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    /** @param {string} message @param {HTMLElement} [action] */
    const line = (message, action) => element("p", {}, element("span", {}, message), action);
    const dismiss = (/** @type {string} */ message) => () => {
      this.#warnings = this.#warnings.filter((other) => other !== message);
      this.#render();
    };
    const explained = [failure?.message, "Your text is kept.", ADVICE[failure?.code ?? ""]];
    fill(
      byId("alert"),
      failure && line(explained.join(" "), button("Retry", this.#retry)),
      ...this.#fileErrors.map((message) => line(message)),
      ...this.#warnings.map((text) => line(text, iconButton("close", "Dismiss", dismiss(text)))),
    );
  }
}
