// The preview of the contact sheet.
import { CONTACT_KINDS } from "../catalog.js";

/** @import { Context } from "../controller.js" */
/** @import { ContactsKept } from "../engine/requests.js" */
/** @import { Query, Session } from "../engine/session.js" */

/**
 * @param {Session} session
 * @param {Query} query
 * @param {string} format
 * @param {ContactsKept} [kept]
 */
export function askForContacts(session, query, format, kept) {
  const { view, unticked } = query;
  const args = { format, view, unticked, ...kept };
  return session.take({ ...query, kinds: CONTACT_KINDS }, "contacts", args);
}

/** @param {string} format */
export const contactsFileName = (format) =>
  ["google", "outlook"].includes(format)
    ? `linksift-contacts-${format}.csv`
    : `linksift-contacts.${format}`;

/** @param {Context} context */
export function contactEvents({ store, session, feedback, queryNow }) {
  const closeContacts = () => store.update({ contacts: undefined });

  /**
   * Those who opted out are left out again each time that the dialog opens.
   * @param {ContactsKept} kept
   */
  async function openContacts(kept = {}) {
    const opened = { kept };
    store.update({ contacts: opened });
    try {
      const preview = await askForContacts(session, await queryNow(), "preview", kept);
      if (store.state.contacts === opened) store.update({ contacts: { ...opened, preview } });
    } catch (error) {
      closeContacts();
      feedback.report(error);
    }
  }

  store.watch(
    ({ options }) => [options],
    ({ contacts }) => contacts && openContacts(contacts.kept),
  );
  return { openContacts, closeContacts };
}
