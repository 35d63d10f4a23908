/** Where a browser keeps less, or keeps it elsewhere, than a player would think. */

import { tr } from "./words";

const isApplesWebKit = () => navigator.vendor.startsWith("Apple");

/** Safari holds the storage of a frame from another site in memory only. */
export const isForgottenAtQuit = () =>
  isApplesWebKit() && [...location.ancestorOrigins].some((page) => page !== location.origin);

/** What to tell a player about the games that this browser holds, if anything. */
export function keepingRemark(): string {
  if (!("porchHome" in document.body.dataset)) return "";
  if (isForgottenAtQuit()) {
    return tr(
      "When it quits, this browser forgets the games played inside another site's page. Export them from Statistics to keep them.",
    );
  }
  return isApplesWebKit() && matchMedia("(display-mode: standalone)").matches
    ? tr(
        "This app keeps its games apart from Safari's. To move games across, use Export and Import in Statistics.",
      )
    : "";
}
