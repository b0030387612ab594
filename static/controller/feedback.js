// Telling the user: for a moment, or until it is dismissed.
import { asEngineError } from "../engine/errors.js";

/** @import { Message } from "../messages/index.js" */
/** @import { Account, Notice, Store, Toast } from "../store.js" */

const TOAST_MS = 2500;
const ACCOUNT_MS = 9000;
const QUICK_MS = 300;

export class Feedback {
  #store;
  #timer = 0;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /** @param {Toast} toast */
  toast(toast) {
    clearTimeout(this.#timer);
    this.#store.update({ toast: { ...toast } }); // the same words are said anew
    const duration = Object.values(toast.account ?? {}).some(Boolean) ? ACCOUNT_MS : TOAST_MS;
    this.#timer = setTimeout(() => this.#store.update({ toast: undefined }), duration);
  }

  /**
   * Confirm that a list was taken. An account that is slow to come is added when it does.
   * @param {Message} done
   * @param {Promise<Account | undefined>} [coming]
   */
  async confirm(done, coming) {
    const pending = setTimeout(() => this.toast(done), QUICK_MS);
    const account = await coming;
    clearTimeout(pending);
    this.toast({ ...done, account });
  }

  /**
   * Show a message for as long as some work takes, unless it is quick.
   * @template T
   * @param {Message} toast
   * @param {Promise<T>} work
   */
  toastDuring(toast, work) {
    const pending = setTimeout(() => {
      clearTimeout(this.#timer);
      this.#store.update({ toast });
    }, QUICK_MS);
    return work.finally(() => {
      clearTimeout(pending);
      if (this.#store.state.toast === toast) this.#store.update({ toast: undefined });
    });
  }

  /** @param {Notice} notice */
  warn(notice) {
    const isOther = (/** @type {Notice} */ other) =>
      JSON.stringify(other) !== JSON.stringify(notice);
    this.#store.update({ notices: [...this.#store.state.notices.filter(isOther), notice] });
  }

  /**
   * Show why a request failed, unless it was merely overtaken.
   * @param {unknown} thrown
   */
  report = (thrown) => {
    const error = asEngineError(thrown);
    if (error.code !== "stale") this.warn(error);
    if (error !== thrown) reportError(thrown); // a fault of our own, for the console
  };

  /** @param {object[]} subjects notices, or what a warning was drawn from */
  dismiss(subjects) {
    const { notices, dismissed } = this.#store.state;
    this.#store.update({
      notices: notices.filter((notice) => !subjects.includes(notice)),
      dismissed: dismissed.concat(subjects),
    });
  }
}
