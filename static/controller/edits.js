// What an Input holds, and the changes that it can undergo. Each change returns a new one.
import { changeBetween } from "../changes.js";

/** @import { Change } from "../changes.js" */
/** @import { Held, Input, RichPaste } from "../store.js" */

let lastId = 0;

export const newId = () => ++lastId;

/** @param {Held} source */
export const isPaste = (source) => typeof source.content === "string";

/** @param {Input} input @returns {RichPaste[]} */
export function richPastesOf({ pastes, held }) {
  return [...pastes, ...held.flatMap(({ rich }) => rich ?? [])];
}

/**
 * With another text in the box. A rich paste that the edit removed takes its links with it.
 * @param {Input} input
 * @param {string} text
 * @param {Change} [change]
 * @returns {Input}
 */
export function withText(input, text, change = changeBetween(input.text, text)) {
  const edited = { ...input, id: newId(), text, cleared: false };
  const pastes = input.pastes.flatMap((paste) => moved(paste, change));
  const hasHostText = input.hasHostText && input.held.some(isPaste);
  if (change.end - change.start < input.text.length) return { ...edited, pastes };
  return { ...edited, pastes, links: [], hiddenLinks: 0, hasHostText };
}

/** @param {Input} input @param {Held[]} held @returns {Input} */
export function withHeld(input, held) {
  return { ...input, held, cleared: false };
}

/**
 * With a held source changed, which makes it a new one.
 * @param {Input} input
 * @param {number} id
 * @param {Partial<Held>} change
 */
export function withSource(input, id, change) {
  const replace = (/** @type {Held} */ source) =>
    source.id === id ? { ...source, ...change, id: newId() } : source;
  return withHeld(input, input.held.map(replace));
}

/**
 * @template {Held} Source
 * @param {Source[]} sources
 * @param {number} id of a source or a folder
 */
export function withoutSource(sources, id) {
  return sources.filter((source) => (source.folder ?? source).id !== id);
}

/** Where a paste is after a change, if it is still there. @param {Input["pastes"][number]} paste @param {Change} change */
function moved(paste, { start, end, length }) {
  const growth = length - (end - start);
  if (start < end && start <= paste.start && end >= paste.end) return [];
  if (start >= paste.end) return [paste];
  const first = end <= paste.start ? paste.start + growth : Math.min(paste.start, start);
  return [{ ...paste, start: first, end: Math.max(paste.end, end) + growth }];
}
