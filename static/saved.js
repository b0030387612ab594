// The entry of the saved file.
import { savedPart, savedRuntime } from "./engine/saved-runtime.js";
import { startPage } from "./page.js";
import { byId } from "./ui/dom.js";
import { download } from "./ui/download.js";

startPage(savedRuntime());

byId("notices").addEventListener("click", async (/** @type {Event} */ event) => {
  event.preventDefault();
  download(new Blob([await savedPart("notices.txt")]), "linksift-licences.txt");
});
