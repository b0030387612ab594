// Unticks are kept as spellings. A repair gives a result another, so the untick is handed on.
import { byKind } from "../catalog.js";

/** @import { Kind, Row } from "../engine/requests.js" */
/** @import { Store } from "../store.js" */

/**
 * The rows that the user has unticked, by their values, with the other spellings that each had.
 * @type {Record<Kind, Map<string, { row: Row, others: string[] }>>}
 */
export const untickedRows = byKind(() => new Map());

/**
 * @param {Store} store
 * @param {Kind} kind
 * @param {{ add?: string[], remove?: string[] }} spellings
 */
export function withUnticked({ state: { unticked } }, kind, { add = [], remove = [] }) {
  const gone = new Set(remove);
  const kept = unticked[kind].filter((spelling) => !gone.has(spelling));
  return { ...unticked, [kind]: [...new Set([...kept, ...add])] };
}

/** @param {Store} store @param {{ value: string, unticked_as?: string[] }} result */
export function isUnticked({ state: { unticked, kind } }, { value, unticked_as = [] }) {
  return [value, ...unticked_as].some((spelling) => unticked[kind].includes(spelling));
}
