/**
 * The addresses of our own pages. One host has a folder's page at `lessons/`, another at `lessons`
 * and a third at `lessons/index.html`, and a host's redirect between them may drop the query.
 */

export type Ending = "/" | "" | "/index.html";

const marks = document.documentElement.dataset;

/** Undefined in a notebook. */
export function homeAddress(): string | undefined {
  const home = document.body.dataset.porchHome;
  return home && new URL(home, document.baseURI).href;
}

/** `page` is a folder, from the top of the site: "work/", or "" for the dashboard. */
export function addressOf(page: string): string {
  return respelt(new URL(page, homeAddress()));
}

/** As this host likes it, if it is the address of a folder's page. */
export function respelt(address: URL): string {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/\/(index\.html)?$/, marks.porchEnding ?? "/");
  return url.href;
}

export function setEnding(ending: Ending): void {
  marks.porchEnding = ending;
}
