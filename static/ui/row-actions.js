// A button such as Use or Undo has its row drawn anew, so other controls come to stand in its place.
// The rest of a double click must not reach those, and the focus must not fall out of the list.
import { byId } from "./dom.js";

const LISTS = ["results", "near-misses"];

export function guardRowActions() {
  /** @type {{ list: string, position: number } | undefined} */
  let place;
  let wasAction = false;

  /** @param {MouseEvent} event */
  function holdRepeat(event) {
    if (!wasAction || event.detail < 2) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  /** @param {MouseEvent} event */
  function notePlace(event) {
    const { target } = event;
    if (holdRepeat(event) || !(target instanceof Element)) return;
    wasAction = Boolean(target.closest(".suggestion button"));
    const chosen = target.closest("#chosen") && document.querySelector("#results [aria-current]");
    const row = (wasAction ? target : chosen)?.closest("li");
    const list = LISTS.find((id) => row && byId(id).contains(row));
    if (row && list) place = { list, position: positionOf(row) };
  }

  /** @param {Event} event */
  function moveOn(event) {
    const isShortcut = event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey);
    const isRepeat = event instanceof MouseEvent && event.detail > 1;
    const isInDialog = event.target instanceof Element && event.target.closest("dialog");
    if (!isShortcut && !isRepeat && !isInDialog) place = undefined;
  }

  function restoreFocus() {
    const focused = document.activeElement;
    if (!place || !document.hasFocus() || (focused !== document.body && isShown(focused))) return;
    const { list, position } = place;
    const rows = [list, ...LISTS].map(rowsOf).find((each) => each.length) ?? [];
    if (!rows.length && isShown(byId("results"))) return; // they are being fetched
    const row = rows.findLast((each) => positionOf(each) <= position) ?? rows[0];
    const action = [...(row?.querySelectorAll(".suggestion button") ?? [])].at(-1);
    (action ?? row?.querySelector("button") ?? byId("copy-all")).focus({ preventScroll: true });
  }

  addEventListener("click", notePlace, true);
  addEventListener("mousedown", holdRepeat, true);
  for (const type of ["keydown", "mousedown", "wheel", "touchmove"]) {
    addEventListener(type, moveOn, { capture: true, passive: true });
  }
  const observer = new MutationObserver(restoreFocus);
  for (const id of LISTS) {
    observer.observe(byId(id), { childList: true, subtree: true, attributeFilter: ["hidden"] });
  }
}

/** @param {Element | null} element */
function isShown(element) {
  return Boolean(element?.getClientRects().length);
}

/** @param {string} list @returns {Element[]} */
function rowsOf(list) {
  return [...byId(list).querySelectorAll("li:has(button)")].filter(isShown);
}

/** A long list has only some of its rows. @param {Element} row */
function positionOf(row) {
  return Number(row.ariaPosInSet ?? [...(row.parentElement?.children ?? [])].indexOf(row) + 1);
}
