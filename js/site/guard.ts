/**
 * The first script of every page. It is written into the page, in JavaScript that old browsers can
 * read, since it must run where the others cannot be found, loaded or understood.
 */

import { setEnding } from "../addresses";
import { showTrouble, troubleWith } from "./troubles";

/** Each came with the oldest release of one of the browsers that `troubles.ts` names. */
function isNewEnough(): boolean {
  return (
    "DecompressionStream" in window &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)")
  );
}

const path = location.pathname;
const isFile = /\.html?$|\/index$/.test(path);
// A host may have a page for / and for no other folder.
if (isFile || path === "/") setEnding("/index.html");
else if (!path.endsWith("/")) {
  setEnding("");
  // The page's links are written as from inside its folder.
  document.head.appendChild(document.createElement("base")).href = `${location.origin}${path}/`;
}

if (!isNewEnough()) showTrouble("old");
else if (!("WebAssembly" in window)) showTrouble("locked");

addEventListener(
  "error",
  ({ target }) => {
    const isOurs = target instanceof HTMLScriptElement && /\/app-\w+\//.test(target.src);
    if (isOurs) troubleWith(target.src).then(showTrouble);
  },
  true,
);
