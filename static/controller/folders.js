// Files and folders that were dropped or picked, in the order in which the command reads them.
import { CATALOG } from "../catalog.js";
import { newId } from "./edits.js";

/** @import { Source } from "../engine/uploads.js" */
/** @import { Feedback } from "./feedback.js" */
/**
 * @typedef {object} Listing
 * @property {string} name of the folder
 * @property {{ path: string, file?: File }[]} entries with no file if it cannot be opened
 */
/** @typedef {FileSystemEntry | FileSystemHandle} Dropped */

const IGNORED_FILE = new RegExp(`^(?:${CATALOG.ignored_files})$`, "i");

/**
 * Loose files come at once, so that a click which follows finds them.
 * @param {Feedback} feedback
 * @param {File[]} files
 * @param {(Dropped | Promise<Dropped>)[]} folders
 * @returns {Source[] | Promise<Source[]>}
 */
export function sourcesDropped(feedback, files, folders) {
  const loose = files.map((file) => ({ id: newId(), name: file.name, content: file }));
  if (!folders.length) return loose;
  return feedback
    .toastDuring({ key: "input.opening_folder" }, Promise.all(folders.map(listDropped)))
    .then((listings) => [...loose, ...listings.flatMap((each) => sourcesIn(feedback, each))]);
}

/** @param {Feedback} feedback @param {File[]} files all that are in a picked folder */
export function sourcesPicked(feedback, files) {
  return sourcesIn(feedback, listPicked(files));
}

/**
 * Each file is a source of its own, named by its path.
 * @param {Feedback} feedback
 * @param {Listing} listing
 * @returns {Source[]}
 */
function sourcesIn(feedback, { name, entries }) {
  if (!entries.length) feedback.warn({ key: "alert.empty_folder", values: { name } });
  const folder = { id: newId(), name };
  return entries.map(({ path, file }) => {
    const content = file ?? new File([], path);
    return { id: newId(), name: path, content, folder, isUnopened: !file };
  });
}

/** @param {File[]} files as a folder picker gives them @returns {Listing} */
function listPicked(files) {
  const entries = files
    .map((file) => ({ path: file.webkitRelativePath, file }))
    .filter(({ path }) => !path.split("/").slice(1).some(isIgnored));
  return { name: files[0].webkitRelativePath.split("/")[0], entries: entries.sort(byPath) };
}

/** @param {Dropped | Promise<Dropped>} dropped @returns {Promise<Listing>} */
async function listDropped(dropped) {
  const folder = await dropped;
  return { name: folder.name, entries: (await walk(folder, folder.name)).sort(byPath) };
}

/** @param {Dropped} item @param {string} path @returns {Promise<Listing["entries"]>} */
async function walk(item, path) {
  try {
    const content = await contentOf(item);
    if (content instanceof File) return [{ path, file: content }];
    const wanted = content.filter(({ name }) => !isIgnored(name));
    return (await Promise.all(wanted.map((each) => walk(each, `${path}/${each.name}`)))).flat();
  } catch {
    return [{ path }];
  }
}

/**
 * @param {any} item a handle or an entry
 * @returns {Promise<File | Dropped[]>}
 */
function contentOf(item) {
  if (item.kind === "file") return item.getFile();
  if (item.kind === "directory") return /** @type {any} */ (Array).fromAsync(item.values());
  return item.isFile ? new Promise((...settle) => item.file(...settle)) : childrenOf(item);
}

/** A reader gives them a batch at a time. @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
  const reader = folder.createReader();
  /** @type {FileSystemEntry[][]} */
  const batches = [];
  do batches.push(await new Promise((...settle) => reader.readEntries(...settle)));
  while (batches.at(-1)?.length);
  return batches.flat();
}

/** @param {string} name */
function isIgnored(name) {
  return IGNORED_FILE.test(name);
}

/** By name, folder by folder. @param {{ path: string }} one @param {{ path: string }} other */
function byPath(one, other) {
  return one.path.replaceAll("/", "\0") < other.path.replaceAll("/", "\0") ? -1 : 1;
}
