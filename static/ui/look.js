// Light or dark, and a host's colours, font and corners.

/** @param {import("../page.js").Page} page */
export function look({ draw, settings }) {
  const root = document.documentElement;
  const { accent, background, font, radius } = settings.look;
  const properties = {
    accent,
    "on-accent": accent && inkOn(accent),
    background,
    "on-background": background && inkOn(background),
    font,
    radius,
  };
  for (const [name, value] of Object.entries(properties)) {
    if (value) root.style.setProperty(`--${name}`, value);
  }
  draw(
    ({ theme }) => [theme],
    ({ theme }) => (root.dataset.theme = theme),
  );
}

/**
 * Black or white, whichever reads better on a colour by WCAG's luminance.
 * @param {string} colour
 */
function inkOn(colour) {
  // Mixing makes the browser spell any colour as color(srgb-linear red green blue / alpha).
  const { style } = document.head;
  style.color = `color-mix(in srgb-linear, ${colour}, ${colour})`;
  const levels = getComputedStyle(document.head).color.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  const [red, green, blue, alpha = 1] = levels.map(Number);
  if (alpha < 0.5) return undefined; // what shows through is not known
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
