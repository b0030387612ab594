// Puts the page together: one store, one controller, and the widgets.
import { startController } from "./controller.js";
import { serveHost, whenWanted } from "./host.js";
import { useLanguage } from "./messages/index.js";
import { readSettings } from "./settings.js";
import { Store } from "./store.js";
import { alerts } from "./ui/alerts.js";
import { audit } from "./ui/audit.js";
import { box } from "./ui/box.js";
import { byHand } from "./ui/by-hand.js";
import { chart } from "./ui/chart.js";
import { chosen } from "./ui/chosen.js";
import { comparison } from "./ui/comparison.js";
import { contacts } from "./ui/contacts.js";
import { editor } from "./ui/editor.js";
import { exports } from "./ui/exports.js";
import { filters } from "./ui/filters.js";
import { footer } from "./ui/footer.js";
import { highlights } from "./ui/highlights.js";
import { hints } from "./ui/hints.js";
import { loading } from "./ui/loading.js";
import { look } from "./ui/look.js";
import { nearMisses } from "./ui/near-misses.js";
import { options } from "./ui/options.js";
import { redaction } from "./ui/redaction.js";
import { resultList } from "./ui/result-list.js";
import { sourceList } from "./ui/source-list.js";
import { status } from "./ui/status.js";
import { tabs } from "./ui/tabs.js";
import { textTools } from "./ui/text-tools.js";
import { toast } from "./ui/toast.js";
import { undoKeys } from "./ui/undo-keys.js";
import { urlParser } from "./ui/url-parser.js";

/**
 * All that a widget has of the rest of the page.
 * @typedef {object} Page
 * @property {import("./controller.js").Emit} emit
 * @property {Store["watch"]} draw as `Store.watch`, and again when the language changes
 * @property {import("./store.js").Settings} settings as they were at the start
 */

const IDLE_MS = 1000;
const WIDGETS = [
  ...[look, footer, tabs, alerts, loading, toast, byHand, undoKeys],
  ...[box, highlights, sourceList, options],
  ...[status, filters, exports, hints, chart, resultList, chosen, nearMisses, editor],
  ...[audit, comparison, contacts, redaction],
  ...[urlParser, textTools],
];

/** @param {import("./engine/protocol.js").Runtime} runtime */
export function startPage(runtime) {
  const store = new Store(readSettings(new URLSearchParams(location.search)));
  store.watch(
    ({ language }) => [language],
    ({ language }) => language !== document.documentElement.lang && useLanguage(language),
  );
  const emit = startController(store, runtime);
  window.handOverInput(emit);

  /** @type {Page} */
  const page = {
    emit,
    draw: (select, draw) => store.watch((state) => [state.language, ...select(state)], draw),
    settings: store.state,
  };
  whenWanted(page, () => emit("wake")); // first, so that Python loads while the page is drawn
  for (const widget of WIDGETS) widget(page);
  serveHost(page);

  /** @type {Promise<void>} */
  const idle = new Promise((resolve) => {
    let timer = 0;
    store.watch(
      ({ search }) => [search.phase],
      ({ search }) => {
        clearTimeout(timer);
        if (search.phase === "done") timer = setTimeout(resolve, IDLE_MS);
      },
    );
  });
  return { ...page, idle };
}
