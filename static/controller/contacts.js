// The preview of the contact sheet.
import { CONTACT_KINDS } from "../catalog.js";

/** @import { Context } from "../controller.js" */
/** @import { Query, Session } from "../engine/session.js" */

/**
 * @param {Session} session
 * @param {Query} query
 * @param {string} format
 * @param {boolean} keepsOptedOut
 */
export function askForContacts(session, query, format, keepsOptedOut) {
  const { view, unticked } = query;
  const args = { format, view, unticked, keep_opted_out: keepsOptedOut };
  return session.take({ ...query, kinds: CONTACT_KINDS }, "contacts", args);
}

/** @param {Context} context */
export function contactEvents({ store, session, feedback, queryNow }) {
  const closeContacts = () => store.update({ contacts: undefined });

  /** Those who opted out are left out again each time that the dialog opens. */
  async function openContacts(keepsOptedOut = false) {
    const opened = { keepsOptedOut };
    store.update({ contacts: opened });
    try {
      const preview = await askForContacts(session, await queryNow(), "preview", keepsOptedOut);
      if (store.state.contacts === opened) store.update({ contacts: { ...opened, preview } });
    } catch (error) {
      closeContacts();
      feedback.report(error);
    }
  }

  store.watch(
    ({ options }) => [options],
    ({ contacts }) => contacts && openContacts(contacts.keepsOptedOut),
  );
  return { openContacts, closeContacts };
}
