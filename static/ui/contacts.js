// The dialog with the preview of the contact sheet, and its downloads.
import { CATALOG, CONTACT_KINDS, kindsWith } from "../catalog.js";
import { hasMessage, listOf, t } from "../messages/index.js";
import { byId, each, element, fill, icon } from "./dom.js";
import { shortened } from "./words.js";

/** @import { Contact, ContactsKept, ContactsPreview } from "../engine/requests.js" */

/** @type {(keyof Contact)[]} */
const COLUMNS = ["name", "email", "phone", "fax", "organisation", "job_title", "website"];
const ALWAYS_SHOWN = 3;
// The kind whose option the dialog repeats.
const [NUMBERS] = CATALOG.options.filter(({ name }) => name === "e164").flatMap(kindsWith);

/** @param {import("../page.js").Page} page */
export function contacts({ emit, draw }) {
  /** @type {HTMLDialogElement} */
  const dialog = byId("contacts");
  dialog.onclose = () => emit("closeContacts");
  byId("open-contacts").onclick = () => emit("openContacts");
  byId("contacts-close").onclick = () => dialog.close();
  const e164 = byId("contacts-e164");
  e164.onchange = () => emit("setOption", "e164", e164.checked, NUMBERS);
  const optedOut = byId("contacts-opted-out");
  const unowned = byId("contacts-keep-unowned");
  optedOut.onchange = unowned.onchange = () =>
    emit("openContacts", { keep_opted_out: optedOut.checked, keep_unowned: unowned.checked });
  for (const [button, format] of each("contacts")) {
    button.onclick = () => emit("downloadContacts", format);
  }

  draw(
    ({ kind, search }) => [kind, search.counts],
    ({ kind, search: { counts } }) => {
      const hasPeople = CONTACT_KINDS.some((each) => counts[each]?.found);
      byId("open-contacts").hidden = !hasPeople && !CONTACT_KINDS.includes(kind);
    },
  );
  draw(
    ({ contacts }) => [contacts],
    ({ contacts, options }) => {
      if (!contacts) dialog.close();
      else if (!dialog.open) dialog.showModal();
      const preview = contacts?.preview;
      e164.checked = options[NUMBERS].e164;
      optedOut.checked = Boolean(contacts?.kept.keep_opted_out);
      unowned.checked = Boolean(contacts?.kept.keep_unowned);
      // While the next preview is made, it stays and keeps the focus.
      if (preview || !contacts) {
        optedOut.parentElement.hidden = !preview?.opted_out;
        unowned.parentElement.hidden = !preview?.left_out;
        byId("contacts-unowned").hidden = !preview?.left_out || unowned.checked;
        fill(byId("contacts-unowned-list"), preview && unownedTable(preview));
      }
      byId("contacts-summary").textContent = preview
        ? summary(preview, contacts.kept)
        : t("toast.preparing");
      byId("contacts-table").hidden = !preview?.count;
      fill(byId("contacts-table"), preview && table(preview));
      for (const [button] of each("contacts")) button.disabled = !preview?.count;
    },
  );
}

/** @param {ContactsPreview} preview @param {ContactsKept} kept */
function summary(preview, kept) {
  const { count, flagged, left_out, listed, opted_out, filtered } = preview;
  const columns = listOf(preview.opt_out_columns.map(shortened));
  return [
    count || listed || opted_out || filtered ? t("contacts.count", { count }) : t("contacts.none"),
    flagged && t("contacts.flagged", { count: flagged }),
    left_out && !kept.keep_unowned && t("contacts.left_out", { count: left_out }),
    listed && t("contacts.listed", { count: listed }),
    opted_out && !kept.keep_opted_out && t("contacts.opted_out", { count: opted_out, columns }),
    filtered && t("contacts.filtered", { count: filtered }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @param {ContactsPreview} preview */
function table({ count, contacts }) {
  const columns = COLUMNS.filter(
    (column, at) => at < ALWAYS_SHOWN || contacts.some((contact) => contact[column]?.length),
  );
  const heading = (/** @type {string} */ column) =>
    element("th", { scope: "col" }, t(`contacts.column.${column}`));
  const row = (/** @type {Contact} */ contact) =>
    element("tr", {}, ...columns.map((column) => cell(column, contact[column])));
  const more = count - contacts.length;
  return element(
    "table",
    {},
    more > 0 && element("caption", {}, t("list.more", { count: more })),
    element("thead", {}, element("tr", {}, ...columns.map(heading))),
    element("tbody", { translate: false }, ...contacts.map(row)),
  );
}

/** @param {ContactsPreview} preview */
function unownedTable({ left_out, unowned = [] }) {
  const row = (/** @type {string} */ value) =>
    element("tr", {}, element("td", {}, element("code", {}, shortened(value))));
  const more = left_out - unowned.length;
  return element(
    "table",
    {},
    more > 0 && element("caption", {}, t("list.more", { count: more })),
    element("tbody", { translate: false }, ...unowned.map(row)),
  );
}

/** @param {string} className @param {Contact[keyof Contact]} content */
function cell(className, content) {
  if (typeof content === "string") return element("td", { className }, shortened(content));
  const lines = content.flatMap(({ value, notes, type }) => [
    element("code", {}, shortened(value)),
    type && element("small", {}, t(`contacts.type.${type}`)),
    ...notes.map((code) => {
      const key = hasMessage(`note.${code}`) ? `note.${code}` : `reason.${code}`;
      return element("p", { className: "row-note" }, icon("flag"), t(key));
    }),
  ]);
  return element("td", { className }, ...lines);
}
