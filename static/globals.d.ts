// Written by the build at the top of embed.js.
declare const OPTION_NAMES: string[];
declare const LANGUAGES: string[];

interface Window {
  /** From early.js: what was entered before the controller started. */
  waitingInput?: ((emit: import("./controller.js").Emit) => void)[];
  /** From early.js: send the controller what has been entered so far, and all that follows. */
  handOverInput(emit: import("./controller.js").Emit): void;
}
