// Brief feedback at the foot of the page.
import { byId } from "./dom.js";

let timer = 0;

/** @param {string} message */
export function toast(message) {
  clearTimeout(timer);
  byId("toast").textContent = message;
  timer = setTimeout(() => (byId("toast").textContent = ""), 2500);
}

/**
 * Show a message for as long as some work takes, unless it is quick.
 * @template T
 * @param {string} message
 * @param {Promise<T>} work
 */
export function toastDuring(message, work) {
  const show = () => {
    clearTimeout(timer);
    byId("toast").textContent = message;
  };
  const pending = setTimeout(show, 300);
  return work.finally(() => {
    clearTimeout(pending);
    if (byId("toast").textContent === message) byId("toast").textContent = "";
  });
}
