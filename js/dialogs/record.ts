/** Copying the game as a record, alone or with a name to hand in, and loading one. */

import { button, element } from "../dom";
import { type Desk, field, type Outcome, type Page, remarkLine } from "./page";

const LONGEST_PASTE = 100_000;

export function recordPage(desk: Desk): Page {
  const name = element("input", "input", { maxlength: 80, autocomplete: "name" });
  const line = element("textarea", "input", { readonly: true, rows: 2 });
  const pasted = element("textarea", "input", { rows: 2, spellcheck: "false" });
  const remark = remarkLine();
  let record = "";
  const show = () => {
    line.value = name.value.trim() ? `${name.value.trim()}: ${record}` : record;
  };
  name.addEventListener("input", show);
  const arrived = desk.bridge.ask<string>({ type: "record" }).then((text) => {
    record = text;
    show();
  });

  const copy = async () => {
    await arrived;
    line.select();
    // A classroom's plain http page has no clipboard API, but the old command works there.
    const copied = await navigator.clipboard?.writeText(line.value).then(
      () => true,
      () => false,
    );
    const done = copied || document.execCommand("copy");
    remark.textContent = done ? "Copied." : "Press Ctrl+C to copy it.";
  };
  const load = async () => {
    const text = pasted.value;
    const outcome: Outcome =
      text.length > LONGEST_PASTE
        ? { done: false, text: "A record has at most 100,000 characters." }
        : await desk.bridge.ask({ type: "load", text });
    if (outcome.done) desk.close();
    else remark.textContent = outcome.text;
  };

  return {
    title: "Copy or load a game",
    content: [
      element(
        "div",
        "columns",
        {},
        element(
          "div",
          "stack",
          {},
          field("Your name, if you are handing it in", name),
          field("This game's record", line),
          button("Copy", copy),
        ),
        element(
          "div",
          "stack",
          {},
          field("A record or a deal to load", pasted),
          button("Load", load),
        ),
      ),
      remark,
    ],
  };
}
