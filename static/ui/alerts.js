// The page's one alert: a failure with its Retry, and a line for each sort of warning.
import { richPastesOf } from "../controller/edits.js";
import { EngineError } from "../engine/errors.js";
import { causeText, errorText } from "../messages/failures.js";
import { t } from "../messages/index.js";
import { button, byId, element, fill, iconButton } from "./dom.js";
import { fileSize } from "./words.js";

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
    ({ search, input, outputs, tab, notices, dismissed, saveFailure }) => [
      ...[search.failure, search.facts, input.pastes, input.held, outputs, tab],
      ...[notices, dismissed, saveFailure],
    ],
    (state) => {
      const { failure } = state.search;
      const dismissed = new Set(state.dismissed);
      const warnings = [...warningsOf(state)].filter(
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
    },
  );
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
function* warningsOf({ search, input, outputs, tab, notices, saveFailure }) {
  const names = new Map(input.held.map(({ id, name }) => [id, name]));
  names.set(input.id, t("input.text"));
  for (const [id, fact] of search.facts) {
    const name = names.get(id);
    if (name === undefined) continue;
    if (fact instanceof EngineError) yield ofError(fact, name);
    for (const problem of fact instanceof EngineError ? [] : fact.warnings) {
      const text = about(problem.where, causeText(problem));
      yield { sort: problem.code, text, subject: problem };
    }
  }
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
