/** Copying the game as a record, alone or with a name to hand in, and loading one. */

import { button, element } from "../../dom";
import { gameLink } from "../share";
import { copyText, type DialogContext, field, type Page, remarkLine, request } from "./page";

const LONGEST_PASTE = 100_000;

export function recordPage(context: DialogContext): Page {
  const name = element("input", "input", { maxlength: 80, autocomplete: "name" });
  const line = element("textarea", "input", { readonly: true, rows: 2 });
  const pasted = element("textarea", "input", { rows: 2, spellcheck: "false" });
  const remark = remarkLine();
  let record = "";
  const show = () => {
    line.value = name.value.trim() ? `${name.value.trim()}: ${record}` : record;
  };
  name.addEventListener("input", show);
  const arrived = context.bridge.ask<string>({ type: "record" }).then((text) => {
    record = text;
    show();
  });

  const copy = async () => {
    await arrived;
    line.select();
    const copied = await copyText(line.value, remark);
    remark.textContent = copied ? "Copied." : "Press Ctrl+C to copy it.";
  };
  const copyLink = async () => {
    await arrived;
    const link = gameLink(record);
    if (!link) remark.textContent = "This game is too long for a link. Copy its record instead.";
    else remark.textContent = (await copyText(link, remark)) ? "Copied a link to it." : link;
  };
  const hasAddress = context.bridge.snapshot.served && gameLink("") !== null;
  const load = async () => {
    const text = pasted.value;
    if (text.length > LONGEST_PASTE) {
      remark.textContent = "A record has at most 100,000 characters.";
    } else if ((await request(context, { type: "load", text }, remark)) !== undefined)
      context.close();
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
          hasAddress && button("Copy a link", copyLink),
        ),
        element(
          "div",
          "stack",
          {},
          field("A record or a deal to load", pasted),
          button("Load", load),
        ),
      ),
    ],
    foot: [remark],
  };
}
