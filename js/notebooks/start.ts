/**
 * Starts JupyterLite on one of its pages, as a guest on a host that is not its own.
 *
 * It is fetched anew at each load, and so is the one file that has to know the site's version.
 */

/**
 * `hosting/site/notebook_patches.py` writes it above this script: the folder of this version's
 * files.
 */
declare const APP: string;

const root = new URL(".", import.meta.url).href;

/**
 * JupyterLite would take the site's service worker for an old one of its own, and unregister every
 * worker of the origin. Its own needs no such help: the browser updates it.
 */
function hideOtherWorkers(workers: ServiceWorkerContainer): void {
  const nearest = workers.getRegistration.bind(workers, root);
  workers.getRegistrations = async () => [];
  workers.getRegistration = async () => {
    const registration = await nearest();
    return registration?.scope === root ? registration : undefined;
  };
}

/** Its settings, its notebooks and their list have fixed names, which a host may let be cached. */
function revalidateFixedNames(): void {
  const plainFetch = fetch;
  window.fetch = (wanted, options) => {
    const { href } = new URL(wanted instanceof Request ? wanted.url : wanted, location.href);
    const isFixed = href.startsWith(root) && !href.startsWith(`${root}${APP}/`);
    return plainFetch(wanted, isFixed ? { ...options, cache: "no-cache" } : options);
  };
}

function addLink(attributes: Partial<HTMLLinkElement>): void {
  document.head.append(Object.assign(document.createElement("link"), attributes));
}

// There are none on plain HTTP.
if (navigator.serviceWorker) hideOtherWorkers(navigator.serviceWorker);
revalidateFixedNames();
addLink({ rel: "manifest", href: `${root}manifest.webmanifest` });
// JupyterLite runs the script that this link names.
addLink({
  id: "jupyter-lite-main",
  rel: "preload",
  as: "script",
  href: `${root}${APP}/build/lab/bundle.js`,
});
import(`${root}${APP}/config-utils.js`);
