// A hosted page holds its own language. The others are files of the release.
import { CATALOG } from "../catalog.js";
import { asText, releaseFile } from "../engine/release-file.js";

/** @param {string} language */
export async function loadLanguage(language) {
  const name = `languages/${language}.json`;
  CATALOG.messages[language] ??= await releaseFile(
    CATALOG.release + name,
    async (content) => JSON.parse(await asText(content)),
    CATALOG.sizes[name],
  );
}
