/** @import { ErrorCode, Problem } from "./requests.js" */

/** A failure, in codes. The page has the words. */
export class EngineError extends Error {
  /** The name of the source that was being read, if any. */
  source = "";

  /** @param {ErrorCode} code @param {Problem} [problem] its cause, if that is known */
  constructor(code, problem) {
    super(problem ? `${code}: ${problem.code}` : code);
    this.code = code;
    this.problem = problem;
  }
}

/** Anything else that is thrown is a fault of our own. @param {unknown} error */
export function asEngineError(error) {
  if (error instanceof EngineError) return error;
  return Object.assign(new EngineError("crash"), { cause: error });
}
