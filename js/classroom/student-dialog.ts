/** One student, for the teacher: their code, and a change of name, a merge or a split. */

import type { Child } from "../dom";
import { make, onSubmit, say } from "../dom";
import { call } from "../site/python";
import { locale, tr, trIn } from "../words";
import type { Board, Person } from "./board";
import { dialogOf, named, press, wordsOf } from "./dialogs";

const PYTHON = "porch_widget.hosting.classroom.report_page";

interface About {
  others: string[];
  codes: string[];
  parts: { key: string; live: string | false; words: string }[];
}

/** Ends when it is closed. A live class keeps what is done to its own; Python, all the rest. */
export async function showStudent(name: string, people: Person[], board: Board | null) {
  const about = await call<About>(`${PYTHON}:about`, name);
  if (document.querySelector("dialog[open]")) return;
  const inClass = (wanted: string) => people.find((one) => one.name === wanted);
  const person = inClass(name);
  const others = [...new Set([...about.others, ...people.map((one) => one.name)])]
    .filter((other) => other !== name)
    .sort((a, b) => a.localeCompare(b, locale()));
  const existing = (typed: string) =>
    others.find((one) => one.toLowerCase() === typed.toLowerCase());
  const trouble = make("p", { class: "site-notice", role: "alert", hidden: "" });

  const doing = (deed: () => Promise<unknown>) => async () => {
    if (dialog.ariaBusy === "true") return;
    dialog.ariaBusy = "true";
    await deed().then(
      () => dialog.close(),
      (error) => say(trouble, wordsOf(error)),
    );
    dialog.ariaBusy = "false";
  };
  const form = (label: string, input: HTMLElement, verb: string, deed: () => Promise<unknown>) => {
    const field = make("label", { class: "classroom-field" }, label, input);
    const made = make("form", {}, field, make("button", { class: "classroom-button" }, verb));
    onSubmit(made, doing(deed));
    return made;
  };
  const nameField = (value = "") =>
    make("input", { value, maxlength: 60, dir: "auto", required: "" });

  const newName = nameField(name);
  const renaming = form(trIn("of a student", "Name"), newName, tr("Rename"), async () => {
    const typed = newName.value.trim();
    if (existing(typed))
      throw new Error(tr("Another student has that name. If they are one, merge them."));
    if (person) await board?.send({ rename: person.id, name: typed });
    await call(`${PYTHON}:give`, name, null, typed);
  });

  const options = ["", ...others].map((other) => make("option", { value: other }, other));
  const same = make("select", { required: "" }, ...options);
  const merging = form(
    tr("The same person as"),
    same,
    trIn("two students into one", "Merge"),
    async () => {
      const into = inClass(same.value)?.id;
      const order = into ? { merge: person?.id, into } : { rename: person?.id, name: same.value };
      if (person) await board?.send(order);
      await call(`${PYTHON}:give`, name, null, same.value);
    },
  );

  const ticks = about.parts.map(() => make("input", { type: "checkbox" }));
  const owner = nameField();
  const splitting = form(
    tr("Whose is it?"),
    owner,
    trIn("one student into two", "Split"),
    async () => {
      const parts = about.parts.filter((_, at) => ticks[at]?.checked);
      if (!parts.length) throw new Error(tr("Tick the work that is somebody else's."));
      const [live, typed] = [parts.flatMap((one) => one.live || []), owner.value.trim()];
      if (live.length) await board?.send({ split: live, name: typed });
      await call(
        `${PYTHON}:give`,
        name,
        parts.map((one) => one.key),
        existing(typed) ?? typed,
      );
    },
  );
  const listed = about.parts.map((one, at) => make("label", {}, ticks[at], one.words));
  const legend = make("legend", {}, tr("Work that is somebody else's"));
  const parts = make("fieldset", { class: "classroom-ticks" }, legend, ...listed);

  const codes: Child[] = about.codes.map((words) =>
    make("p", {}, tr("Code: {code}", { code: words })),
  );
  if (person?.browsers.length) {
    const recode = doing(async () => board?.send({ recode: person.id }));
    const code = make("strong", { class: "classroom-code" }, person.code);
    codes.unshift(
      make(
        "p",
        { class: "classroom-row" },
        trIn("with which a student signs in", "Code"),
        code,
        press(tr("New code"), recode, { class: "classroom-link" }),
      ),
    );
  }
  const { dialog, closed } = dialogOf(
    [named(name)],
    ...codes,
    renaming,
    others.length > 0 && merging,
    ...(listed.length ? [parts, splitting] : []),
    trouble,
    press(tr("Close"), () => dialog.close(), { autofocus: "" }),
  );
  dialog.classList.add("classroom-person");
  await closed;
}
