// Tabs, filters, options, the theme and the language.
import { CATALOG, byKind, isKind, kindsWith } from "../catalog.js";
import { writeStored } from "../storage.js";

/** @import { Tab } from "../catalog.js" */
/** @import { Context } from "../controller.js" */
/** @import { Kind, Options } from "../engine/requests.js" */
/** @import { Choices } from "../settings.js" */
/** @import { Audit, Filters, State } from "../store.js" */

/**
 * Go back to options that were chosen before, in storage too.
 * @param {Choices} choices
 * @param {Choices["options"]} options
 */
export function restoreChoices(choices, options) {
  const change = byKind((kind) =>
    Object.fromEntries(
      Object.keys({ ...choices.options[kind], ...options[kind] })
        .filter((name) => choices.options[kind][name] !== options[kind][name])
        .map((name) => [name, options[kind][name]]),
    ),
  );
  if (options !== choices.options) writeStored({ options: change }, choices);
  return { ...choices, options };
}

/** @param {Context} context */
export function choiceEvents({ store }) {
  /** @param {Partial<State>} change @param {Partial<Choices>} choice */
  function remember(change, choice, stored = choice) {
    store.update({ ...change, choices: { ...store.state.choices, ...choice } });
    writeStored(stored, store.state.choices);
  }

  return {
    /** @param {Tab} tab */
    openTab: (tab) => store.update(isKind(tab) ? { tab, kind: tab } : { tab }),

    /** @param {State["drawer"]} drawer */
    toggleDrawer: (drawer) =>
      store.update({ drawer: drawer === store.state.drawer ? undefined : drawer }),

    /** @param {Partial<Filters>} change */
    filter: (change) =>
      store.update({ filters: { ...store.state.filters, ...change }, touched: true }),

    /** @param {Partial<Audit>} change */
    setAudit: (change) =>
      store.update({ audit: { ...store.state.audit, ...change }, asksBase: false, touched: true }),

    /** @param {boolean} asksBase */
    askBase: (asksBase) => store.update({ asksBase }),

    /** @param {string} name @param {Options[string]} value */
    setOption(name, value, kind = store.state.kind) {
      const { options, choices } = store.state;
      const shared = CATALOG.options.find((option) => option.name === name && option.shared);
      const changed = (/** @type {Record<Kind, Options>} */ all) =>
        (shared ? kindsWith(shared) : [kind]).reduce(
          (made, each) => ({ ...made, [each]: { ...all[each], [name]: value } }),
          all,
        );
      /** @type {Partial<State>} */
      const origin = name === "region" ? { regionOrigin: "chosen" } : {};
      const made = changed(options);
      // Until it is chosen, unwrapping goes with decoding.
      if (name === "decode" && "unwrap" in made[kind] && !("unwrap" in choices.options[kind]))
        made[kind].unwrap = value;
      const stored = { options: changed(byKind(() => ({}))) };
      remember({ options: made, ...origin }, { options: changed(choices.options) }, stored);
    },

    /** @param {string} theme */
    setTheme: (theme) => remember({ theme }, { theme }),

    /** @param {string} language */
    setLanguage: (language) => remember({ language }, { language }),
  };
}
