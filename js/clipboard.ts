import { element, focused } from "./dom";

/** Puts text on the clipboard, and gives whether that worked. `near` is any part of the same dialog. */
export async function copyText(text: string, near: HTMLElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A classroom's plain http page has no clipboard API, but the old command works there.
    const before = focused(near);
    const holder = element("textarea", "", { readonly: true }, text);
    near.after(holder);
    holder.select();
    const copied = document.execCommand("copy");
    if (before instanceof HTMLElement) before.focus();
    holder.remove();
    return copied;
  }
}
