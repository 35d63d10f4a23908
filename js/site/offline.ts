/**
 * The service worker, which keeps one whole version of the site for when there is no network.
 *
 * A page comes from the network if that answers, so an update shows at the next load. All else is
 * named after its contents, and so can come from any cache. Saves are never touched.
 */

import { isMissing } from "./troubles";

interface Lifetime extends Event {
  waitUntil(work: Promise<unknown>): void;
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** `hosting/site/folder.py` writes it above this script. */
declare const VERSION: {
  name: string;
  app: string;
  files: string[];
  byLanguage: Record<string, string[]>;
};
declare const registration: { scope: string };
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

const PATIENCE_MS = 3000;
/** Several sites may share one origin, as on GitHub Pages. */
const PREFIX = `porch-site ${registration.scope} `;
/** Another language is another script, and so is installed like another version. */
const LANGUAGE = new URLSearchParams(location.search).get("lang") ?? "";
const FILES = [...VERSION.files, ...(VERSION.byLanguage[LANGUAGE] ?? [])];
const CACHE = `${PREFIX}${VERSION.name} ${LANGUAGE}`;
const NEVER_CHANGES = /^(app|runtime)-[0-9a-f]+\//;

const addressOf = (file: string) => new URL(file, registration.scope).href;

function on(event: string, listener: (event: Lifetime) => void): void {
  addEventListener(event, listener as EventListener);
}

on("install", (event) => event.waitUntil(keepAll().then(() => skipWaiting())));
on("activate", (event) => event.waitUntil(dropOld().then(() => clients.claim())));
on("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0] as string;
  if (request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const path = decodeURI(address.slice(registration.scope.length));
  // Only a visitor is given a folder's page: a script asks for one to see what the host does.
  const names = request.mode === "navigate" ? [`${path}index.html`, `${path}/index.html`] : [];
  const file = [path, ...names].find((name) => FILES.includes(name));
  if (NEVER_CHANGES.test(path)) event.respondWith(keptOrFetched(address));
  else if (file) event.respondWith(fetchedOrKept(request, file));
});

/** If any file cannot be had, this version is not installed, and the last one stays. */
async function keepAll(): Promise<void> {
  const fetched = await Promise.all(
    FILES.map(async (file) => {
      const address = addressOf(file);
      const response = await (NEVER_CHANGES.test(file)
        ? keptOrFetched(address)
        : fetch(address, { cache: "no-cache" }));
      const body = await response.blob();
      // While a site is being uploaded, its pages may still be the last version's.
      const wrong = file.endsWith(".html")
        ? !(await body.text()).includes(VERSION.app)
        : isMissing(response);
      if (!response.ok || wrong) throw new Error(`${file} is not there yet.`);
      // Made anew, since a response that was redirected may not answer for a page.
      return [address, new Response(body, { headers: { "Content-Type": body.type } })] as const;
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(fetched.map(([address, response]) => cache.put(address, response)));
}

/** The version before this one stays, for the pages that are still open on it. */
async function dropOld(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

async function keptOrFetched(address: string): Promise<Response> {
  return (await caches.match(address)) ?? fetch(address);
}

async function fetchedOrKept(request: Request, file: string): Promise<Response> {
  const fetched = fetch(request.url, { cache: "no-cache", redirect: request.redirect });
  const kept = await caches.match(addressOf(file), { cacheName: CACHE });
  if (!kept) return fetched;
  const tooLate = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fetched.catch(() => null), tooLate]);
  return response && response.status < 400 ? response : kept;
}
