// Brief feedback at the foot of the screen, with the account of a list that was taken.
import { listOf, t } from "../messages/index.js";
import { byId, element, fill } from "./dom.js";
import { placeMessage, visibleBand } from "./placing.js";

/** @param {import("../page.js").Page} page */
export function toast({ draw }) {
  const message = byId("toast");
  async function place() {
    if (message.hasChildNodes()) placeMessage(message, await visibleBand(), "bottom");
  }
  for (const type of ["scroll", "resize"]) addEventListener(type, place);
  draw(
    ({ toast }) => [toast],
    ({ toast }) => {
      const lines = toast?.account ? accountLines(toast.account) : [];
      const details = lines.flatMap((line) => [" ", element("p", {}, line)]);
      fill(message, toast && t(toast.key, toast.values), ...details);
      place();
    },
  );
}

/** @param {import("../store.js").Account} account */
function accountLines({ unread, unticked, filtered, compared, files, flagged, passwords }) {
  /** @param {Record<string, number>} counts by their messages */
  const said = (counts) =>
    Object.entries(counts).flatMap(([key, count]) => (count ? t(key, { count }) : []));
  const parts = said({
    "account.unread": unread,
    "status.unticked": unticked,
    "account.filtered": filtered,
    "account.compared": compared,
  });
  return [
    ...said({
      "account.flagged": flagged > passwords ? flagged : 0,
      "account.passwords": passwords,
    }),
    ...(parts.length ? [t("account.left_out", { parts: listOf(parts) })] : []),
    ...said({ "account.files": files }),
  ];
}
