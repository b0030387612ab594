// The words for what went wrong.
import { hasMessage, t } from "./index.js";

/** @import { EngineError } from "../engine/errors.js" */
/** @import { Problem } from "../engine/requests.js" */

/** The cause alone. @param {Problem} problem */
export function causeText({ code, values = {} }) {
  const format = values.format && formatName(String(values.format));
  return t(`problem.${code}`, format ? { ...values, format } : values);
}

/** @param {EngineError} error */
export function errorText({ code, problem }) {
  const sentences = [code !== "input" && t(`failure.${code}`), problem && causeText(problem)];
  return sentences.filter(Boolean).join(" ");
}

/** Most formats go by the extension of their files, in any language. @param {string} format */
export function formatName(format) {
  return hasMessage(`format.${format}`) ? t(`format.${format}`) : format;
}
