/** Links to a game, where the page is a dashboard that others can open. */

/** `hosting/links.py` reads no longer link. */
const LONGEST_RECORD = 7000;

export function gameLink(record: string): string | null {
  const home = document.body.dataset.porchHome;
  if (home === undefined || record.length > LONGEST_RECORD) return null;
  return new URL(`${home}?game=${record}`, location.href).href;
}
