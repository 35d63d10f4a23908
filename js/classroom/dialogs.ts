/** The buttons and dialogs of the teacher's and the students' pages. */

import { type Attributes, type Child, make } from "../dom";
import { locale, tr } from "../words";

export function press(label: Child, act: () => unknown, attributes: Attributes = {}) {
  const made = make("button", { type: "button", class: "classroom-button", ...attributes }, label);
  made.addEventListener("click", act);
  return made;
}

/** A name, kept from turning the words round it if it is written from right to left. */
export const named = (name: string) => make("bdi", {}, name);

/** For a list of names or titles, which English parts by commas alone. */
export const nameList = () => new Intl.ListFormat(locale(), { style: "narrow" });

export const wordsOf = (error: unknown) => (error instanceof Error ? error.message : `${error}`);

/** Shows a dialog, which is taken away when it closes. `closed` gives its return value. */
export function dialogOf(title: Child[], ...content: Child[]) {
  const heading = make("h2", { id: "classroom-question" }, ...title);
  const attributes = { class: "classroom-dialog", "aria-labelledby": heading.id };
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
  cancel = tr("Cancel"),
): Promise<string> {
  const buttons = Object.entries(answers).map(([key, label]) => {
    const danger = ["erase", "remove"].includes(key) ? " classroom-danger" : "";
    return press(label, () => dialog.close(key), { class: `classroom-button${danger}` });
  });
  buttons.push(press(cancel, () => dialog.close(), { autofocus: "" }));
  const row = make("div", { class: "classroom-row" }, ...buttons);
  const { dialog, closed } = dialogOf(question, make("p", {}, ...consequence), row);
  return closed;
}
