// Taking the list away. What is taken is what was asked for at the click, whatever is done next.
import { CATALOG } from "../catalog.js";
import { asEngineError } from "../engine/errors.js";
import { download } from "../ui/download.js";
import { asText, copy } from "./clipboard.js";
import { askForContacts, contactsFileName } from "./contacts.js";

/** @import { Tool } from "../catalog.js" */
/** @import { Context } from "../controller.js" */
/** @import { Reply } from "../engine/requests.js" */
/** @import { Query } from "../engine/session.js" */
/** @import { Account } from "../store.js" */

/** @param {Context} context @param {(tool: Tool, text: string) => void} send */
export function exportEvents(context, send) {
  const { store, session, feedback, queryNow } = context;

  /** What Retry does. @type {(() => Promise<void>) | undefined} */
  let again;

  /**
   * A list that has something in it. Otherwise the user is told why there is none.
   * @template {Reply<"export">} List
   * @param {(query: Query) => Promise<List>} request
   * @param {() => Promise<void>} retry
   */
  async function take(request, retry, whenEmpty = "toast.empty") {
    try {
      const list = await feedback.toastDuring({ key: "toast.preparing" }, queryNow().then(request));
      store.update({ exportFailure: undefined });
      if (list.count) return list;
      feedback.toast({ key: whenEmpty });
    } catch (thrown) {
      const error = asEngineError(thrown);
      const stopped = error.code === "stale" || error.code === store.state.search.failure?.code;
      feedback.toast({ key: stopped ? "toast.stopped" : "toast.failed" });
      if (error !== thrown) reportError(thrown); // a fault of our own, for the console
      if (stopped) return;
      again = retry;
      store.update({ exportFailure: error, contacts: undefined }); // a dialog would hide the alert
    }
  }

  /**
   * A list with its account, which may come later or not at all.
   * @param {Query} query
   * @param {Promise<Reply<"export">>} list
   * @param {Partial<Account>} [exceptions] what does not apply to this format
   */
  async function accounted(query, list, exceptions) {
    const account = session.account(query, list).then(
      (made) => made && { ...made, ...exceptions },
      () => undefined, // the list or the search tells of the failure
    );
    return { ...(await list), account };
  }

  /** @param {Query} query @param {string} format */
  function exported(query, format, each = false) {
    const { kinds, view, unticked } = query;
    return session.take(query, "export", { format, kinds, view, unticked, each });
  }

  /** @param {Query} asked @param {string} format @param {boolean} everyKind */
  function list(asked, format, everyKind, each = false) {
    const query = everyKind ? asked : { ...asked, kinds: [asked.kind] };
    const exceptions = format === "json" ? { unread: 0 } : {}; // JSON has the near misses
    return accounted(query, exported(query, format, each), exceptions);
  }

  /** @param {number} count */
  const copied = (count) => ({ key: "toast.copied", values: { count } });

  /** @param {Reply<"export"> & { account: Promise<Account | undefined> }} file @param {string} name */
  function save({ data, count, account }, name) {
    download(new Blob([data]), name);
    return feedback.confirm({ key: "toast.saved", values: { count } }, account);
  }

  /**
   * Copy All is outside the drawer that has "All kinds", and takes the open tab alone.
   * @param {string} format
   * @returns {Promise<void>}
   */
  function copyList(format) {
    const everyKind = store.state.everyKind && format !== "lines";
    const coming = take(
      (query) => list(query, format, everyKind),
      () => copyList(format),
    );
    return copy(
      context,
      coming.then((made) => made && { ...made, done: copied(made.count) }),
    );
  }

  /** @param {string} format */
  async function downloadList(format) {
    const { everyKind, everyMatch, kind } = store.state;
    const file = await take(
      (query) => list(query, format, everyKind, everyMatch),
      () => downloadList(format),
    );
    const name = everyKind ? "all" : CATALOG.kinds[kind].plural.toLowerCase();
    if (file) await save(file, `linksift-${name}.${format}`);
  }

  async function downloadHostTotals() {
    const file = await take((asked) => {
      const { kind, view } = asked;
      const query = { ...asked, kinds: [kind] };
      const args = { kind, view, unticked: query.unticked[kind] };
      return accounted(query, session.take(query, "host_totals", args), { passwords: 0 });
    }, downloadHostTotals);
    if (file) await save(file, "linksift-hosts.csv");
  }

  async function downloadLinkChanges() {
    const file = await take(
      (query) =>
        session.take({ ...query, kinds: [query.kind] }, "link_changes", { kind: query.kind }),
      downloadLinkChanges,
      "toast.no_changes",
    );
    if (file) await save({ ...file, account: Promise.resolve(undefined) }, "linksift-changes.csv");
  }

  /** Their dialog gives the account. @param {string} format */
  async function downloadContacts(format, kept = store.state.contacts?.kept) {
    const file = await take(
      (query) => askForContacts(session, query, format, kept),
      () => downloadContacts(format, kept),
    );
    if (file) download(new Blob([file.data]), contactsFileName(format));
  }

  /** @param {Tool} tool */
  async function sendList(tool) {
    const made = await take(
      (query) => exported({ ...query, kinds: [query.kind] }, "lines"),
      () => sendList(tool),
    );
    if (made) send(tool, asText(made.data));
  }

  return {
    copyList,
    downloadList,
    downloadHostTotals,
    downloadLinkChanges,
    downloadContacts,
    sendList,

    retryExport() {
      const { exportFailure, dismissed } = store.state;
      store.update({ exportFailure: undefined });
      return exportFailure && !dismissed.includes(exportFailure) ? again?.() : undefined;
    },

    /** @param {string} value */
    copyResult: (value) => copy(context, Promise.resolve({ data: value, done: copied(1) })),

    closeByHand: () => store.update({ byHand: undefined }),

    /** @param {boolean} everyKind */
    setEveryKind: (everyKind) => store.update({ everyKind }),

    /** @param {boolean} everyMatch */
    setEveryMatch: (everyMatch) => store.update({ everyMatch }),
  };
}
