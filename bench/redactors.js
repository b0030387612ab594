// Each makes a copy with numbered placeholders. What it returns counts them, which is not timed.
import { LiteOpenRedaction } from "./modules/@openredaction/core/dist/lite.mjs";
import { Redactor } from "./modules/@redactpii/node/lib/index.mjs";

// Of its hundreds of patterns, those for the kinds that linksift hides too.
const PATTERNS = "EMAIL PHONE_UK_MOBILE PHONE_UK PHONE_US PHONE_INTERNATIONAL IPV4 IPV6".split(" ");

export const REDACTORS = {
  async linksift(text, engine) {
    const choices = { kinds: ["email", "phone", "ip", "secret"], words: [], keep: {}, region: null };
    await engine.call("arrange", { ids: [0] });
    await engine.call("set_text", { id: 0, name: "" }, text);
    await engine.call("start_redaction", { ids: [0], ...choices });
    let slices = [];
    for (;;) {
      const { is_first, key_size, counts, data } = await engine.call("redact", {});
      if (is_first) slices = [];
      slices.push(data.subarray(key_size));
      if (counts) return counter(await new Blob(slices).text(), /\[(EMAIL|PHONE|IP|SECRET)-\d+\]/g);
    }
  },

  // With no API key, it sends nothing anywhere.
  "@redactpii/node"(text) {
    const redactor = new Redactor({ anonymize: true, rules: { EMAIL: true, PHONE: true } });
    return counter(redactor.redact(text), /(EMAIL|PHONE)_\d+/g);
  },

  async OpenRedaction(text) {
    const { redacted } = await new LiteOpenRedaction({ patterns: PATTERNS }).detect(text);
    return counter(redacted, /\[(EMAIL|PHONE|IP)\w*_\d+\]/g);
  },
};

/** @param {string} copy @param {RegExp} placeholder whose group is the kind */
function counter(copy, placeholder) {
  return () => {
    const counts = {};
    for (const [, kind] of copy.matchAll(placeholder)) counts[kind] = (counts[kind] ?? 0) + 1;
    return counts;
  };
}
