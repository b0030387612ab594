// The only caller of the engine, and the only writer of the store. Widgets emit events, and each
// event has its handler in one of the parts in controller/.
import { CATALOG, byKind, isKind, isTool } from "./catalog.js";
import { attentionEvents } from "./controller/attention.js";
import { choiceEvents } from "./controller/choices.js";
import { companionEvents } from "./controller/companions.js";
import { compareEvents, othersOf } from "./controller/comparing.js";
import { contactEvents } from "./controller/contacts.js";
import { exportEvents } from "./controller/exports.js";
import { Feedback } from "./controller/feedback.js";
import { inputEvents, sourcesOf } from "./controller/input.js";
import { redactionEvents } from "./controller/redaction.js";
import { repairEvents } from "./controller/repairs.js";
import { reviewEvents } from "./controller/review.js";
import { RichPastes } from "./controller/rich-pastes.js";
import { saveEvents } from "./controller/saving.js";
import { Session } from "./engine/session.js";
import { BROWSER_REGION } from "./ui/regions.js";

/** @import { Query } from "./engine/session.js" */
/** @import { State, Store } from "./store.js" */
/**
 * What the parts share.
 * @typedef {object} Context
 * @property {Store} store
 * @property {Session} session
 * @property {Feedback} feedback
 * @property {() => Promise<Query>} queryNow what is asked at the moment of the call
 */
/** @typedef {ReturnType<typeof handlersFor>} Events */
/**
 * Handlers run at once, so one that follows a click may still use the clipboard.
 * @typedef {<Name extends keyof Events>(name: Name, ...details: Parameters<Events[Name]>) => ReturnType<Events[Name]> | undefined} Emit
 */

/**
 * @param {Store} store
 * @param {import("./engine/protocol.js").Runtime} runtime
 * @returns {Emit}
 */
export function startController(store, runtime) {
  const session = new Session(runtime, {
    query: () => queryOf(store.state),
    prepared: () => pastes.readOrOverdue(),
    search: () => store.state.search,
    publish: (change) => store.update({ search: { ...store.state.search, ...change } }),
  });
  /** @type {RichPastes} */
  const pastes = new RichPastes(store, session);
  const feedback = new Feedback(store);

  async function queryNow() {
    const query = queryOf(store.state);
    if (!pastes.waiting) return query;
    await pastes.read();
    return { ...query, sources: queryOf(store.state).sources };
  }

  store.watch(
    ({ input, kind, options, audit, comparison, filters, unticked, repairs, language }) => [
      ...[input.id, input.held, kind, options, audit, comparison, filters, unticked, repairs],
      filters.order === "az" && language,
    ],
    () => session.update(),
  );

  /** @type {Record<string, (...details: any[]) => any>} */
  const handlers = handlersFor({ store, session, feedback, queryNow }, pastes);
  return (name, ...details) => {
    const outcome = handlers[name](...details);
    return outcome instanceof Promise ? outcome.catch(feedback.report) : outcome;
  };
}

/** @param {Context} context @param {RichPastes} pastes */
function handlersFor(context, pastes) {
  const { store, session, feedback } = context;
  const { undoInput, keepForUndo, ...input } = inputEvents(context);
  const { undoTool, retryTools, ...companions } = companionEvents(context);
  const { retryExport, ...exporting } = exportEvents(context, companions.send);
  const saving = saveEvents(context);
  return {
    ...input,
    ...companions,
    ...choiceEvents(context),
    ...reviewEvents(context, keepForUndo),
    ...repairEvents(context, keepForUndo),
    ...attentionEvents(context),
    ...exporting,
    ...compareEvents(context),
    ...contactEvents(context),
    ...redactionEvents(context),
    ...saving,
    wake: () => session.wake(),
    cancel: () => session.cancel(),
    retry() {
      pastes.retry();
      session.retry();
      retryTools();
      retryExport()?.catch(feedback.report);
      const { saveFailure, dismissed } = store.state;
      if (saveFailure && !dismissed.includes(saveFailure)) saving.saveForOffline();
    },
    dismiss: (/** @type {object[]} */ subjects) => feedback.dismiss(subjects),
    /** @param {"undo" | "redo"} direction */
    step(direction) {
      const { tab } = store.state;
      if (isTool(tab)) undoTool(tab, direction);
      else undoInput(direction);
    },
  };
}

/** @param {State} state @returns {Query} */
function queryOf(state) {
  const { input, kind, tabs, options, audit, filters, unticked, repairs, language } = state;
  const { context, ...view } = filters;
  const sources = sourcesOf(input);
  const others = sources.length ? othersOf(state.comparison) : [];
  return {
    sources: [...sources, ...others],
    comparison: others.length
      ? { others: others.map(({ id }) => id), compare: state.comparison.mode }
      : undefined,
    regionIsRemembered:
      Object.values(options).some(({ region }) => region) && state.regionOrigin === "remembered",
    kind,
    kinds: tabs.filter(isKind),
    options: byKind((each) => ({ ...options[each], ...(CATALOG.kinds[each].is_link && audit) })),
    repairs: byKind((each) =>
      Object.fromEntries(
        repairs[each].flatMap(({ spellings, values }) => spellings.map((one) => [one, values])),
      ),
    ),
    browserRegion: BROWSER_REGION,
    view: view.order === "az" ? { ...view, language } : view,
    context,
    unticked,
  };
}
