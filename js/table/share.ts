/** Links to a game or a study, where the page is a dashboard that others can open. */

import { addressOf, homeAddress } from "../addresses";

/** `hosting/dashboard/links.py` reads no longer link. */
const LONGEST_CODE = 7000;

export function linkTo(name: "game" | "study" | "challenge", code: string): string | null {
  if (!homeAddress() || code.length > LONGEST_CODE) return null;
  return `${addressOf("")}?${name}=${code}`;
}
