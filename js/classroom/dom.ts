/** Building the desk's pages. Names go in as text, never as markup. */

import { type Child, element } from "../dom";

type Attributes = NonNullable<Parameters<typeof element>[2]>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return element(tag, "", attributes, ...children);
}

export function press(label: Child, act: () => unknown, attributes: Attributes = {}) {
  const made = make("button", { type: "button", class: "desk-button", ...attributes }, label);
  made.addEventListener("click", act);
  return made;
}

/** An element that the page's template is known to have. */
export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found as Kind;
}

/** Sets words, and hides their element while there are none. A screen reader hears only changes. */
export function say(place: HTMLElement, words: string): void {
  if (place.textContent !== words) place.textContent = words;
  place.hidden = !words;
}

/** A name, kept from turning the words round it if it is written from right to left. */
export const named = (name: string) => make("bdi", {}, name);

export const wordsOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

/** Shows a dialog, which is taken away when it closes. `closed` gives its return value. */
export function dialogOf(title: Child[], ...content: Child[]) {
  const heading = make("h2", { id: "desk-question" }, ...title);
  const attributes = { class: "desk-dialog", "aria-labelledby": heading.id };
  const dialog = make("dialog", attributes, heading, ...content);
  // The second half of a double click may land here, before anyone has read it.
  const firstClick = (click: MouseEvent) => {
    if (click.detail < 2) return dialog.removeEventListener("click", firstClick, true);
    click.preventDefault();
    click.stopPropagation();
  };
  dialog.addEventListener("click", firstClick, true);
  document.body.appendChild(dialog).showModal();
  const closed = new Promise<string>((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
  return { dialog, closed };
}

/** The key of the answer, or "" for none. The focus starts on Cancel, so Enter destroys nothing. */
export function chosen(
  question: Child[],
  consequence: Child[],
  answers: Record<string, string>,
  cancel = "Cancel",
): Promise<string> {
  const buttons = Object.entries(answers).map(([key, label]) => {
    const danger = ["erase", "remove"].includes(key) ? " desk-danger" : "";
    return press(label, () => dialog.close(key), { class: `desk-button${danger}` });
  });
  buttons.push(press(cancel, () => dialog.close(), { autofocus: "" }));
  const row = make("div", { class: "desk-row" }, ...buttons);
  const { dialog, closed } = dialogOf(question, make("p", {}, ...consequence), row);
  return closed;
}

/** Whether it worked. A room's plain HTTP has no clipboard API, so the older way comes second. */
export async function copy(field: HTMLInputElement | HTMLTextAreaElement): Promise<boolean> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/** A file's name made of a title or a student's name. */
export function fileName(name: string, ending: string): string {
  return `${name.replace(/[^\p{L}\p{M}\p{N} '-]+/gu, " ").trim() || "work"}.${ending}`;
}
