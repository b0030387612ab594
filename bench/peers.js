// linksift and its peers behind one interface, in one page.
import ipRegex from "./modules/ip-regex/index.js";
import { LinkifyIt } from "./modules/linkify-it/build/index.mjs";
import { Engine } from "./static/engine/engine.js";
import { hostedRuntime } from "./static/engine/hosted-runtime.js";

/** @typedef {{ kind: string, value: string }} Found */
/** @typedef {{ scan: (text: string, region?: string) => any[], read: (match: any) => Found }} Peer */

const linkifyIt = new LinkifyIt({ fuzzyLink: true, urlAuth: true });

/** Only `scan` is timed, so no peer pays for our way of reading its results. @type {Record<string, Peer>} */
const PEERS = {
  "linkify-it": {
    scan: (text) => linkifyIt.match(text) ?? [],
    read: (match) => ({ kind: match.schema === "mailto:" ? "email" : "url", value: match.raw }),
  },
  linkifyjs: {
    scan: (text) => linkify.find(text),
    read: ({ type, value }) => ({ kind: /^mailto:/i.test(value) ? "email" : type, value }),
  },
  Autolinker: {
    scan: (text) => Autolinker.parse(text, { phone: false }),
    read: (match) => ({ kind: match.getType(), value: match.getMatchedText() }),
  },
  "libphonenumber-js": {
    scan: (text, region = "US") =>
      libphonenumber.findPhoneNumbersInText(text, region).map((match) => [text, match]),
    read: ([text, match]) => ({ kind: "phone", value: text.slice(match.startsAt, match.endsAt) }),
  },
  "ip-regex": {
    scan: (text) => text.match(ipRegex()) ?? [],
    read: (value) => ({ kind: "ip", value }),
  },
  regex: {
    scan: (text) => (text.match(/https?:\/\/[^\s<>"]+/g) ?? []).map(trimmed),
    read: (value) => ({ kind: "url", value }),
  },
};

/** @param {string} link */
const trimmed = (link) => link.replace(/[.,;:!?')\]]+$/, "");

/** @type {Engine} */
let engine;
let corpus = "";

window.bench = {
  /** @param {string} release the path of the release's folder */
  async start(release) {
    engine = new Engine(hostedRuntime(new URL(release, location.href)));
    await engine.ready;
  },

  /** @param {string} text */
  load(text) {
    corpus = text;
  },

  /** Milliseconds and matches of one run. @param {string} name a peer, or one of our kinds */
  async time(name) {
    const start = performance.now();
    if (name in PEERS) {
      const matches = PEERS[name].scan(corpus).length;
      return [performance.now() - start, matches];
    }
    const { found, repeats } = await engine.count(corpus, name);
    return [performance.now() - start, found + repeats];
  },

  /** Milliseconds for one redacted copy, and how often it hid each kind. @param {string} name */
  async redact(name) {
    const { REDACTORS } = await import("./redactors.js");
    const start = performance.now();
    const count = await REDACTORS[name](corpus, engine);
    return [performance.now() - start, count()];
  },

  /** @param {string} name @param {{ text: string, options?: { region?: string } }[]} cases */
  find(name, cases) {
    const { scan, read } = PEERS[name];
    return cases.map(({ text, options }) => scan(text, options?.region).map(read));
  },
};
