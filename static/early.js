// Inlined in the page's head, so it runs before the first paint and in any copy of the page.
import { EMBEDDED } from "./frame.js";
import { matchLanguage } from "./messages/match.js";
import { watchPage } from "./page-clock.js";
import { listenForInput } from "./ui/intake.js";
import { applyLook } from "./ui/look.js";

const root = document.documentElement;
const isStray = root.dataset.edition === "hosted" && location.protocol === "file:";
root.classList.toggle("is-stray", isStray);
root.classList.toggle("is-embedded", EMBEDDED);
if (root.dataset.edition !== "hosted") {
  addEventListener("DOMContentLoaded", () => {
    root.classList.toggle("is-incomplete", !document.getElementById("end"));
  });
} else if (!isStray) {
  const { words, languages } = JSON.parse(document.currentScript?.dataset.facts ?? "");
  watchPage(words);
  // The address will follow the tab, and the site's root must stay where it is.
  document.querySelector("base")?.setAttribute("href", document.baseURI);
  if (EMBEDDED) goToLanguage(languages);
}
applyLook();

/** A frame moves to its language's page before it shows a word. @param {string[]} languages */
function goToLanguage(languages) {
  const language = matchLanguage([new URLSearchParams(location.search).get("lang")], languages);
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  if (!language || language === "en" || languages.includes(path.split("/")[0])) return;
  location.replace(new URL(`${language}/${path}${location.search}`, document.baseURI));
}

// What is entered before the page's script has come waits for it.
// It is kept on the window, which outlasts a page that is fetched again.
const waiting = (window.waitingInput ??= []);
/** @type {import("./controller.js").Emit | undefined} */
let controller;
listenForInput((name, ...details) => {
  if (controller) controller(name, ...details);
  else waiting.push((emit) => emit(name, ...details));
});
window.handOverInput = (emit) => {
  controller = emit;
  for (const send of waiting.splice(0)) send(emit);
};
