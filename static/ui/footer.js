// The pickers of the theme and the language.
import { CATALOG } from "../catalog.js";
import { asEngineError } from "../engine/errors.js";
import { causeText } from "../messages/failures.js";
import { LANGUAGES, language, t } from "../messages/index.js";
import { loadLanguage } from "../messages/load.js";
import { byId, element, fill } from "./dom.js";

/** @param {import("../page.js").Page} page */
export function footer({ emit, draw }) {
  const choices = LANGUAGES.map((lang) =>
    element("option", { value: lang, lang }, CATALOG.languages[lang]),
  );
  fill(byId("language"), ...choices);
  const picker = byId("language");
  picker.onblur = () => picker.setCustomValidity("");
  picker.onchange = async () => {
    const chosen = picker.value;
    picker.setCustomValidity("");
    try {
      if (!CATALOG.messages[chosen]) await loadLanguage(chosen);
    } catch (error) {
      if (picker.value !== chosen) return;
      const { problem } = asEngineError(error);
      picker.value = language();
      picker.setCustomValidity(`${t("failure.pack")} ${problem ? causeText(problem) : ""}`);
      picker.reportValidity();
    }
    if (picker.value === chosen) emit("setLanguage", chosen);
  };
  byId("theme").onchange = () => emit("setTheme", byId("theme").value);
  draw(
    ({ theme }) => [theme],
    ({ theme, language }) => {
      byId("theme").value = theme;
      byId("language").value = language;
    },
  );
}
