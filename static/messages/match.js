/**
 * The first of some language tags that we have words for. The script must agree too, so a reader
 * of Traditional Chinese is not given Simplified.
 * @param {readonly (string | null | undefined)[]} wanted
 * @param {string[]} languages
 */
export function matchLanguage(wanted, languages) {
  for (const tag of wanted) {
    const found = tag && languages.find((language) => writing(language) === writing(tag));
    if (found) return found;
  }
  return undefined;
}

/** @param {string} tag */
function writing(tag) {
  try {
    const { language, script } = new Intl.Locale(tag.trim().replaceAll("_", "-")).maximize();
    return `${language}-${script}`;
  } catch {
    return undefined; // not a language tag
  }
}
