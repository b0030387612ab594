// Light or dark, and a host's colours, font and corners.

export const THEMES = ["auto", "light", "dark"];
/** How each parameter is read, and a value that would do. */
export const LOOK = {
  accent: { parse: colour, example: "#0f766e" },
  background: { parse: colour, example: "#ffffff" },
  card: { parse: colour, example: "#ffffff" },
  font: { parse: (/** @type {string} */ text) => cssValue("font-family", text), example: "serif" },
  radius: { parse: length, example: "4px" },
};
// How much of the ink each shade beside a host's card has.
const SHADES = { sunken: 3, hover: 8, line: 14, edge: 35 };

/** Follow the address. This needs no other script, so it can run before the first paint. */
export function applyLook() {
  const root = document.documentElement;
  const parameters = new URLSearchParams(location.search);
  const given = (/** @type {keyof typeof LOOK} */ name) =>
    LOOK[name].parse(parameters.get(name) ?? "");
  const [accent, background, card] = [given("accent"), given("background"), given("card")];
  /** @type {Record<string, string | undefined>} */
  const properties = {
    accent,
    "on-accent": accent && inkOn(accent),
    background,
    "on-background": background && inkOn(background),
    card,
    font: given("font"),
    radius: given("radius"),
  };
  for (const [name, share] of card ? Object.entries(SHADES) : []) {
    properties[name] = `color-mix(in srgb, var(--ink) ${share}%, var(--card))`;
  }
  for (const [name, value] of Object.entries(properties)) {
    if (value) root.style.setProperty(`--${name}`, value);
  }
  const theme = presetTheme(parameters);
  if (theme) root.dataset.theme = theme;
}

/**
 * The theme that the address names, or else the one that can be read on its colours.
 * @param {URLSearchParams} parameters
 */
export function presetTheme(parameters, probe = document.head) {
  const named = THEMES.find((theme) => theme === parameters.get("theme"));
  if (named && named !== "auto") return named;
  const [card, background] = ["card", "background"].map((name) => colour(parameters.get(name)));
  const ink = card && inkOn(card, probe);
  if (ink) return ink === "#000" ? "light" : "dark";
  // What shows through is the site's, which does not follow the visitor's mode unless it says so.
  return background && !inkOn(background, probe) ? (named ?? "light") : named;
}

/** @param {import("../page.js").Page} page */
export function look({ draw }) {
  applyLook();
  draw(
    ({ theme }) => [theme],
    ({ theme }) => (document.documentElement.dataset.theme = theme),
  );
}

/**
 * Black or white, whichever reads better on a colour by WCAG's luminance. Undefined if the colour
 * is see-through.
 * @param {string} colour
 */
export function inkOn(colour, probe = document.head) {
  // Mixing makes the browser spell any colour as color(srgb-linear red green blue / alpha).
  probe.style.outlineColor = `color-mix(in srgb-linear, ${colour}, ${colour})`;
  const levels = getComputedStyle(probe).outlineColor.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  const [red, green, blue, alpha = 1] = levels.map(Number);
  if (alpha < 0.5) return undefined;
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** In an address, a hexadecimal colour is easier without its #. @param {string | null} text */
function colour(text) {
  return cssValue("color", text ?? "") ?? cssValue("color", `#${text}`);
}

/** A bare number is in pixels. @param {string} text */
function length(text) {
  return cssValue("border-radius", `${text}px`) ?? cssValue("border-radius", text);
}

/** @param {string} property @param {string} text */
function cssValue(property, text) {
  // A frame has none of its host's variables, and inherits nothing from it.
  const isHosts = /\b(var|env|attr)\(|^\s*(inherit|initial|unset|revert|currentcolor)/i.test(text);
  return !isHosts && CSS.supports(property, text) ? text : undefined;
}
