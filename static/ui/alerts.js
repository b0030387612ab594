// The page's one alert: a failure with its Retry, and a line for each sort of warning.
import { CATALOG } from "../catalog.js";
import { othersOf } from "../controller/comparing.js";
import { richPastesOf } from "../controller/edits.js";
import { EngineError } from "../engine/errors.js";
import { EMBEDDED } from "../frame.js";
import { causeText, errorText } from "../messages/failures.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, iconButton } from "./dom.js";
import { placeDialogs, placeMessage, visibleBand } from "./placing.js";
import { fileSize } from "./words.js";

/** @import { Problem } from "../engine/requests.js" */
/** @import { Fact, Folder } from "../engine/uploads.js" */
/** @import { Notice, State } from "../store.js" */
/**
 * @typedef {object} Warning
 * @property {string} sort
 * @property {string} text
 * @property {object} subject what is dismissed
 * @property {boolean} [retries] whether Retry may help
 */

const MOST_LISTED = 500;

/** @param {import("../page.js").Page} page */
export function alerts({ emit, draw }) {
  placeDialogs();
  let shown = "";
  /** @type {Map<string, Warning[]>} */
  let sorts = new Map();

  /** @param {string} sort @param {Warning[]} warnings */
  function warningLine(sort, warnings, withRetry = false) {
    const [{ text: first }, ...others] = warnings;
    const listed = warnings.slice(0, MOST_LISTED).map(({ text }) => element("li", {}, text));
    const unlisted = warnings.length - listed.length;
    const words = !others.length
      ? element("p", {}, first)
      : element(
          "details",
          {},
          element("summary", {}, t("alert.similar", { first, count: others.length })),
          element(
            "ul",
            { tabIndex: 0 },
            ...listed,
            unlisted > 0 && element("li", {}, t("list.more", { count: unlisted })),
          ),
        );
    const dismiss = () => emit("dismiss", sorts.get(sort)?.map(({ subject }) => subject) ?? []);
    return line(words, withRetry && retry(), iconButton("close", t("alert.dismiss"), dismiss));
  }

  const retry = () => button(t("alert.retry"), () => emit("retry"));

  draw(
    ({ search, input, outputs, tab, notices, dismissed, saveFailure, exportFailure }) => [
      ...[search.failure, search.facts, input.pastes, input.held, outputs, tab],
      ...[notices, dismissed, saveFailure, exportFailure],
    ],
    (state) => {
      const { failure } = state.search;
      const dismissed = new Set(state.dismissed);
      const ofExport = state.exportFailure ? [ofError(state.exportFailure)] : [];
      const warnings = [...warningsOf(state), ...ofExport].filter(
        // What failed along with Python is not told twice.
        ({ subject, retries }) => !dismissed.has(subject) && !(failure && retries),
      );
      sorts = new Map();
      for (const each of warnings) {
        if (!sorts.has(each.sort)) sorts.set(each.sort, []);
        sorts.get(each.sort)?.push(each);
      }
      const stopped = failure && failureText(failure);
      // An alert is read out whenever it is redrawn.
      const words = JSON.stringify([stopped, warnings.map(({ text }) => text)]);
      if (words === shown) return;
      shown = words;
      const retried = warnings.find(({ retries }) => retries)?.sort;
      fill(
        byId("alert"),
        stopped && line(element("p", {}, stopped), retry()),
        ...[...sorts].map(([sort, alike]) => warningLine(sort, alike, sort === retried)),
      );
      if (EMBEDDED) keepOnScreen(byId("alert"));
    },
  );
}

/** An alert floats if its own place is scrolled away. @param {HTMLElement} alert */
async function keepOnScreen(alert) {
  const band = await visibleBand();
  alert.classList.remove("floating");
  if (!alert.hasChildNodes() || alert.getBoundingClientRect().top >= band.top) return;
  alert.classList.add("floating");
  placeMessage(alert, band, "top");
}

/** @param {import("./dom.js").Child[]} parts */
function line(...parts) {
  return element("div", { className: "line" }, ...parts);
}

/** @param {EngineError} failure */
function failureText(failure) {
  const unread = failure.source && t("alert.not_read", { name: failure.source });
  return [unread, errorText(failure), t("alert.kept")].filter(Boolean).join(" ");
}

/** @param {State} state @returns {Generator<Warning>} */
function* warningsOf({ search, input, comparison, outputs, tab, notices, saveFailure }) {
  yield* ofSources([{ id: input.id, name: t("input.text") }, ...input.held], search.facts);
  const others = othersOf(comparison).map((each) => ({
    ...each,
    name: each.name || t("compare.label"),
  }));
  yield* ofSources(others, search.facts);
  for (const { failure } of richPastesOf(input)) {
    if (!failure) continue;
    const cause =
      failure.code === "input" ? ofError(failure, t("source.pasted")).text : errorText(failure);
    yield { ...ofError(failure), sort: "paste", text: `${t("alert.links_missing")} ${cause}` };
  }
  const { error } = Object.entries(outputs).find(([tool]) => tool === tab)?.[1] ?? {};
  if (error && error.code !== "input") yield ofError(error);
  if (saveFailure?.problem) {
    const text = `${t("failure.save")} ${causeText(saveFailure.problem)}`;
    yield { sort: "save", text, subject: saveFailure, retries: true };
  }
  yield* notices.map(ofNotice);
}

/**
 * What has no text is counted for a whole folder, with the pictures inside its mail and archives.
 * @param {{ id: number, name: string, folder?: Folder }[]} sources
 * @param {Map<number, Fact>} facts
 * @returns {Generator<Warning>}
 */
function* ofSources(sources, facts) {
  /** @type {Map<Folder, number>} */
  const withoutText = new Map();
  for (const { id, name, folder } of sources) {
    const fact = facts.get(id);
    if (!fact) continue;
    const failed = fact instanceof EngineError;
    for (const problem of failed ? [fact.problem] : fact.warnings) {
      const count = filesWithoutText(problem);
      if (folder && count) withoutText.set(folder, (withoutText.get(folder) ?? 0) + count);
      else if (failed) yield ofError(fact, name);
      else if (problem) yield ofProblem(problem);
    }
    // Only a file by itself has an entry that shows its encoding.
    if (folder && !failed && fact.guessed) {
      const text = about(name, t("alert.guessed", { encoding: String(fact.encoding) }));
      yield { sort: "guessed", text, subject: fact };
    }
  }
  for (const [folder, count] of withoutText) {
    yield ofProblem({ code: "files_without_text", where: folder.name, values: { count } }, folder);
  }
}

/** @param {Problem} [problem] */
function filesWithoutText(problem) {
  if (problem?.code === "files_without_text") return Number(problem.values?.count);
  return Number(CATALOG.noText.includes(problem?.code ?? ""));
}

/** @param {Problem} problem @param {object} [subject] @returns {Warning} */
function ofProblem(problem, subject = problem) {
  return { sort: problem.code, text: about(problem.where, causeText(problem)), subject };
}

/** @param {EngineError} error @param {string} [name] of what it is about @returns {Warning} */
function ofError(error, name) {
  const isUsers = error.code === "input";
  const sort = (isUsers && error.problem?.code) || error.code;
  return { sort, text: about(name, errorText(error)), subject: error, retries: !isUsers };
}

/** @param {Notice} notice @returns {Warning} */
function ofNotice(notice) {
  if (notice instanceof EngineError) return { ...ofError(notice), retries: false };
  const { key, values } = notice;
  return { sort: key, text: t(key, values, fileSize), subject: notice };
}

/** @param {string | undefined} subject @param {string} text */
function about(subject, text) {
  return subject ? t("alert.about", { subject, text }) : text;
}
