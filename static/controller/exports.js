// Taking the list away. What is taken is what was asked for at the click, whatever is done next.
import { CATALOG } from "../catalog.js";
import { asEngineError } from "../engine/errors.js";
import { download } from "../ui/download.js";
import { asText, copy } from "./clipboard.js";
import { askForContacts } from "./contacts.js";

/** @import { Tool } from "../catalog.js" */
/** @import { Context } from "../controller.js" */
/** @import { Reply } from "../engine/requests.js" */
/** @import { Query } from "../engine/session.js" */

/** @param {Context} context @param {(tool: Tool, text: string) => void} send */
export function exportEvents(context, send) {
  const { store, session, feedback, queryNow } = context;

  /**
   * A list that has something in it. Otherwise the user is told why there is none.
   * @param {(query: Query) => Promise<Reply<"export">>} request
   */
  async function take(request) {
    try {
      const list = await feedback.toastDuring({ key: "toast.preparing" }, queryNow().then(request));
      if (list.count) return list;
      feedback.toast({ key: "toast.empty" });
    } catch (error) {
      feedback.toast({ key: "toast.stopped" });
      const { code } = asEngineError(error);
      if (code !== "stale" && code !== store.state.search.failure?.code) feedback.report(error);
    }
  }

  /** @param {string} format */
  function list(format, everyKind = false, each = false) {
    return take((query) => {
      const { view, unticked } = query;
      const kinds = everyKind ? query.kinds : [query.kind];
      return session.take({ ...query, kinds }, "export", { format, kinds, view, unticked, each });
    });
  }

  /** @param {number} count */
  const copied = (count) => ({ key: "toast.copied", values: { count } });

  return {
    /** @param {string} format */
    copyList: (format) =>
      copy(
        context,
        list(format).then((made) => made && { data: made.data, done: copied(made.count) }),
      ),

    /** @param {string} value */
    copyResult: (value) => copy(context, Promise.resolve({ data: value, done: copied(1) })),

    closeByHand: () => store.update({ byHand: undefined }),

    /** @param {boolean} everyKind */
    setEveryKind: (everyKind) => store.update({ everyKind }),

    /** @param {boolean} everyMatch */
    setEveryMatch: (everyMatch) => store.update({ everyMatch }),

    /** @param {string} format */
    async downloadList(format) {
      const { everyKind, everyMatch, kind } = store.state;
      const file = await list(format, everyKind, everyMatch);
      const name = everyKind ? "all" : CATALOG.kinds[kind].plural.toLowerCase();
      if (file) download(new Blob([file.data]), `linksift-${name}.${format}`);
    },

    async downloadHostTotals() {
      const file = await take((query) => {
        const { kind, view } = query;
        const args = { kind, view, unticked: query.unticked[kind] };
        return session.take({ ...query, kinds: [kind] }, "host_totals", args);
      });
      if (file) download(new Blob([file.data]), "linksift-hosts.csv");
    },

    /** @param {string} format */
    async downloadContacts(format) {
      const keepsOptedOut = Boolean(store.state.contacts?.keepsOptedOut);
      const file = await take((query) => askForContacts(session, query, format, keepsOptedOut));
      if (file) download(new Blob([file.data]), `linksift-contacts.${format}`);
    },

    /** @param {Tool} tool */
    async sendList(tool) {
      const made = await list("lines");
      if (made) send(tool, asText(made.data));
    },
  };
}
