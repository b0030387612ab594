// Light or dark, and a host's accent colour.
import { byId } from "./dom.js";

/** @param {import("./settings.js").Settings} settings */
export function applyTheme(settings) {
  const root = document.documentElement;
  /** @type {HTMLSelectElement} */
  const picker = byId("theme");
  root.dataset.theme = picker.value = settings.theme;
  picker.onchange = () => settings.setTheme((root.dataset.theme = picker.value));
  if (settings.accent) {
    root.style.setProperty("--accent", `#${settings.accent}`);
    root.style.setProperty("--on-accent", isLight(settings.accent) ? "#000" : "#fff");
  }
}

/**
 * Whether black reads better on a colour than white, by WCAG's luminance.
 * @param {string} hex
 */
function isLight(hex) {
  const full = hex.length === 3 ? hex.replace(/./g, "$&$&") : hex;
  const [red, green, blue] = [0, 2, 4].map((at) => {
    const level = parseInt(full.slice(at, at + 2), 16) / 255;
    return level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
}
