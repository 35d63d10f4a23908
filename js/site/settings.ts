/** What `hosting/site/pages/site_head.html` tells the page's scripts. */

import type { Settings } from "./protocol";

const written: Settings = JSON.parse(document.getElementById("site-settings")?.textContent ?? "");

export const settings: Settings = {
  ...written,
  root: new URL(written.root, document.baseURI).href,
  assets: new URL(written.assets, document.baseURI).href,
};
