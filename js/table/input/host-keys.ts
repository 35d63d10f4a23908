/** Which keys a table leaves to the notebook round it, and how the others are kept from it. */

/** With Ctrl or Cmd: save, find, the palette, closing and changing tabs, and zoom. */
const HOST_COMMANDS = ["s", "f", "p", "w", "PageUp", "PageDown", "+", "=", "-", "0"];
const NOT_LATIN = /^[^\p{Script=Latin}\p{ASCII}]+$/u;

/** A key's name, in lower case if it is a letter. Other alphabets go by the key's place. */
export function keyName({ key, code, shiftKey }: KeyboardEvent): string {
  const letter = NOT_LATIN.test(key) && /^Key(.)$/.exec(code);
  // A French keyboard's digits need Shift.
  const digit = !shiftKey && /^Digit([1-7])$/.exec(code);
  const name = (letter || digit || [])[1] ?? key;
  return name.length === 1 ? name.toLowerCase() : name;
}

export const hasCommandKey = ({ ctrlKey, metaKey }: KeyboardEvent) => ctrlKey || metaKey;

/** A list of what may pass, as hosts bind editing to more keys than anyone could list. */
export function isForHost(event: KeyboardEvent): boolean {
  const key = keyName(event);
  if (key === "Tab" || /^F\d+$/.test(key)) return true;
  if (key === "Enter") return event.shiftKey || hasCommandKey(event);
  return hasCommandKey(event) && HOST_COMMANDS.includes(key);
}

/** Keeps every other key from the host, while any part of `root` has the focus. */
export function shieldHost(root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => isForHost(event) || event.stopPropagation(), {
    signal,
  });
  const onWayDown = (event: KeyboardEvent) => {
    const target = event.composedPath()[0];
    if (!(target instanceof Element && root.contains(target))) return;
    // Notebook 7 takes its shortcuts on their way down, unless their target has this mark. Left
    // on for good, the mark would stop Shift+Enter too.
    target.toggleAttribute("data-lm-suppress-shortcuts", !isForHost(event));
    const selectsPage = hasCommandKey(event) && keyName(event) === "a";
    if (selectsPage && !target.matches(":read-write,textarea")) event.preventDefault();
  };
  addEventListener("keydown", onWayDown, { capture: true, signal });
}

/** JupyterLab gives the focus back to a tab's notebook and cell, not to the table that had it. */
export function keepFocusWhileAway(root: HTMLElement, regain: () => void, signal: AbortSignal) {
  let [hadFocus, wasAway] = [false, false];
  const placeOf = (event: Event) => {
    const target = event.composedPath()[0];
    if (!(target instanceof Node)) return "away";
    if (root.contains(target)) return "table";
    if (target.contains(root)) return "round it";
    return root.closest(".jp-Notebook")?.contains(target) ? "beside it" : "away";
  };
  const focusMoved = (event: Event) => {
    const place = placeOf(event);
    if (place === "away") wasAway = true;
    else if (place === "round it" && hadFocus && wasAway) regain();
    else hadFocus = place === "table";
  };
  // Back in the notebook, whatever the player does with the focus is meant.
  const acted = (event: Event) => {
    wasAway &&= placeOf(event) === "away";
  };
  const options = { capture: true, signal };
  addEventListener("focusin", focusMoved, options);
  addEventListener("pointerdown", acted, options);
  addEventListener("keydown", acted, options);
}
