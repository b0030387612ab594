// Undo and redo. A browser forgets its own once a script has changed a field, so we keep ours.

const MOST_STEPS = 200;
const MOST_CHARACTERS = 150_000_000; // the last step is kept at any size
const TYPING_PAUSE_MS = 1500;

/**
 * An edit of a field by the user.
 * @typedef {object} Edit
 * @property {string} text all that the field holds afterwards
 * @property {string} [inputType] as in an InputEvent
 * @property {[number, number]} [selection] what was selected before
 */

/** @template Step what a change replaced */
export class History {
  /** @type {{ undo: Step[], redo: Step[] }} */
  #stacks = { undo: [], redo: [] };
  #textsOf;
  #typing = { inputType: "", at: 0 };

  /** @param {(step: Step) => { id: unknown, length: number }[]} textsOf which a step holds on to */
  constructor(textsOf) {
    this.#textsOf = textsOf;
  }

  /**
   * Keep what a change is about to replace. Keys that are typed in one go are one step.
   * @param {Step} step
   * @param {Edit} [edit]
   */
  record(step, edit) {
    const { inputType = "", selection: [start, end] = [0, 0] } = edit ?? {};
    const goesOn =
      inputType === this.#typing.inputType &&
      performance.now() - this.#typing.at < TYPING_PAUSE_MS &&
      (/Composition/.test(inputType) ||
        (/^(insertText|deleteContent)/.test(inputType) && start === end));
    this.#typing = { inputType, at: performance.now() };
    this.#stacks.redo = [];
    if (!goesOn) this.#stacks.undo = this.#latest([...this.#stacks.undo, step]);
  }

  /**
   * @param {"undo" | "redo"} direction
   * @param {(step: Step) => Step} swap puts a step back, and returns what that replaced
   */
  go(direction, swap) {
    this.#typing.inputType = "";
    if (!this.#stacks[direction].length) return;
    const step = /** @type {Step} */ (this.#stacks[direction].pop());
    this.#stacks[direction === "undo" ? "redo" : "undo"].push(swap(step));
  }

  /** As many of the last steps as there is room for. @param {Step[]} steps */
  #latest(steps) {
    const counted = new Set();
    let characters = 0;
    const tooOld = steps.findLastIndex((step, at) => {
      for (const { id, length } of this.#textsOf(step)) {
        if (!counted.has(id)) characters += length;
        counted.add(id);
      }
      return (
        at < steps.length - 1 && (characters > MOST_CHARACTERS || at < steps.length - MOST_STEPS)
      );
    });
    return steps.slice(tooOld + 1);
  }
}
