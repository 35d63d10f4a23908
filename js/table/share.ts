/** Links to a game, where the page is a dashboard that others can open. */

import { addressOf, homeAddress } from "../addresses";

/** `hosting/dashboard/links.py` reads no longer link. */
const LONGEST_RECORD = 7000;

export function gameLink(record: string): string | null {
  if (!homeAddress() || record.length > LONGEST_RECORD) return null;
  return `${addressOf("")}?game=${record}`;
}
