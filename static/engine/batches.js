// Small files are read and sent many at a time, since asking for one costs more than its bytes do.

/** @import { Source } from "./uploads.js" */
/**
 * @typedef {object} Batch
 * @property {Source[]} sources
 * @property {Promise<Blob | undefined>} [bytes] of all, if they are small files and can be read
 */

const LARGEST_SMALL = 64 * 2 ** 10;
const MOST_FILES = 50;
const BATCHES_AHEAD = 3;

/**
 * The sources in order. The browser reads the next few batches while Python has the last.
 * @param {Source[]} sources
 * @param {(source: Source) => boolean} isSent
 * @returns {Generator<Batch>}
 */
export function* inBatches(sources, isSent) {
  /** @type {Batch[]} */
  const ahead = [];
  for (let start = 0; start < sources.length;) {
    const next = sources.slice(start, start + MOST_FILES);
    const end = next.findIndex((source) => isSent(source) || !isSmallFile(source));
    const run = end < 0 ? next : next.slice(0, end || 1);
    ahead.push({ sources: run, bytes: run.length > 1 ? readTogether(run) : undefined });
    start += run.length;
    yield* ahead.splice(0, ahead.length - BATCHES_AHEAD);
  }
  yield* ahead;
}

/** @param {Source} source */
function isSmallFile({ content, isUnopened }) {
  return content instanceof File && !isUnopened && content.size <= LARGEST_SMALL;
}

/** @param {Source[]} sources */
async function readTogether(sources) {
  const files = new Blob(sources.map(({ content }) => content));
  const bytes = await files.arrayBuffer().catch(() => undefined);
  return bytes?.byteLength === files.size ? new Blob([bytes]) : undefined;
}
