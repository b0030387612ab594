// Inlined in the page's head, so it runs before the first paint and in any copy of the page.
import { listenForInput } from "./ui/intake.js";

const root = document.documentElement;
const isStray = root.dataset.edition === "hosted" && location.protocol === "file:";
root.classList.toggle("is-stray", isStray);
root.classList.toggle("is-embedded", window.parent !== window);
addEventListener("DOMContentLoaded", () => {
  root.classList.toggle("is-incomplete", !isStray && !document.getElementById("end"));
});

// What is entered before the page's script has come waits for it.
/** @type {((emit: import("./controller.js").Emit) => void)[]} */
const waiting = [];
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
