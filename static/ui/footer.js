// The pickers of the theme and the language.
import { CATALOG } from "../catalog.js";
import { LANGUAGES } from "../messages/index.js";
import { byId, element, fill } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function footer({ emit, draw }) {
  const choices = LANGUAGES.map((lang) =>
    element("option", { value: lang, lang }, String(CATALOG.messages[lang]["language.name"])),
  );
  fill(byId("language"), ...choices);
  byId("language").onchange = () => emit("setLanguage", byId("language").value);
  byId("theme").onchange = () => emit("setTheme", byId("theme").value);
  draw(
    ({ theme }) => [theme],
    ({ theme, language }) => {
      byId("theme").value = theme;
      byId("language").value = language;
    },
  );
}
