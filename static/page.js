// Puts the widgets together: they describe a query, the session answers it, and they show that.
import { Session } from "./engine/session.js";
import { Alerts } from "./ui/alerts.js";
import { byKind, isKind } from "./ui/catalog.js";
import { showChart } from "./ui/chart.js";
import { Chosen } from "./ui/chosen.js";
import { Companions } from "./ui/companions.js";
import { byId } from "./ui/dom.js";
import { Exports } from "./ui/exports.js";
import { acceptFiles } from "./ui/file-intake.js";
import { Filters, connectDrawers } from "./ui/filters.js";
import { EMBEDDED, reportHeight, tellHost, whenInView } from "./ui/frame.js";
import { Highlights } from "./ui/highlights.js";
import { Input } from "./ui/input.js";
import { OptionsPanel } from "./ui/options.js";
import { ResultList } from "./ui/result-list.js";
import { Settings } from "./ui/settings.js";
import { SourceList } from "./ui/source-list.js";
import { showStatus } from "./ui/status.js";
import { Tabs } from "./ui/tabs.js";
import { applyTheme } from "./ui/theme.js";
import { showNearMisses } from "./ui/near-misses.js";

/**
 * @param {import("./engine/protocol.js").Runtime} runtime
 * @param {number} [downloadSize] in bytes, for the progress bar
 */
export function startPage(runtime, downloadSize) {
  const settings = new Settings(new URLSearchParams(location.search));
  const kinds = settings.tabs.filter(isKind);
  let kind = kinds[0] ?? "url";
  let announceReady = () => {};
  /** @type {Promise<void>} */
  const ready = new Promise((resolve) => (announceReady = resolve));

  const session = new Session(runtime, query, show);
  const update = () => session.update();
  const alerts = new Alerts(() => {
    update();
    tools.run(tabs.current);
  });
  const warn = (/** @type {string} */ message) => alerts.warn(message);
  const tabs = new Tabs(settings.tabs, openTab);
  const tools = new Companions(session, settings.tabs, (tab) => tabs.open(tab), alerts);

  const input = new Input({
    changed: update,
    cleared,
    warn,
    prepare: (step) => session.prepare(step),
  });
  const highlights = new Highlights(input, session);
  const sources = new SourceList(input, (source) =>
    highlights.preview(source).catch(alerts.report),
  );
  const options = new OptionsPanel(settings, update);
  const filters = new Filters(() => {
    list.scrollToTop();
    update();
  });
  const chosen = new Chosen(session, (place) => highlights.jump(place), tools, alerts.report);
  const list = new ResultList(session, (row) => chosen.choose(row), alerts.report);
  const exports = new Exports(session, query, tools, alerts.report);

  /** @returns {import("./engine/session.js").Query} */
  function query() {
    const { view, context } = filters;
    const unticked = byKind((each) => [...list.unticked[each]]);
    return {
      sources: input.sources,
      kind,
      kinds,
      options: settings.options,
      view,
      context,
      unticked,
    };
  }

  /** @param {import("./engine/session.js").State} state */
  function show(state) {
    showStatus(state, kind, downloadSize);
    for (const widget of [
      alerts,
      tabs,
      sources,
      options,
      filters,
      list,
      chosen,
      highlights,
      exports,
    ]) {
      widget.show(state);
    }
    showChart(state);
    showNearMisses(state);
    if (state.phase !== "done") return;
    announceReady();
    tellHost("ready");
    const { found = 0, repeats = 0 } = state.results ?? {};
    tellHost("counts", { kind, found, repeats });
  }

  /** @param {string} tab */
  function openTab(tab) {
    if (!isKind(tab)) return tools.run(tab);
    kind = tab;
    options.open(kind);
    filters.open(kind);
    list.scrollToTop();
    update();
  }

  function cleared() {
    alerts.dismissAll();
    filters.reset();
    list.tickAll();
  }

  applyTheme(settings);
  settings.complaints.forEach(warn);
  connectDrawers([byId("filter-toggle"), byId("export-toggle")]);
  acceptFiles((files) => {
    if (!isKind(tabs.current) && kinds.length) tabs.open(kind);
    input.addFiles(files);
  });
  byId("cancel").onclick = () => {
    session.cancel();
    byId("resume").focus();
  };
  byId("resume").onclick = update;
  tabs.open(settings.firstTab);
  show(session.state);
  reportHeight();
  whenInView(() => session.wake());
  if (!EMBEDDED && matchMedia("(pointer: fine)").matches) input.box.focus();
  return { ready, warn };
}
