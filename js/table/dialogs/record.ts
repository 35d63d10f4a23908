/** Copying the game as a record, alone or with a name to hand in, and loading one. */

import { copyText } from "../../clipboard";
import { button, element } from "../../dom";
import type { Intent } from "../messages";
import { linkTo } from "../share";
import { type DialogContext, field, type Page, pasteField, remarkLine, request } from "./page";

export function recordPage(context: DialogContext): Page {
  const name = element("input", "input", { maxlength: 80, autocomplete: "name" });
  const line = element("textarea", "input", { readonly: true, rows: 2 });
  const remark = remarkLine();
  const pasted = pasteField(remark);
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
    const link = linkTo("game", record);
    if (!link) remark.textContent = "This game is too long for a link. Copy its record instead.";
    else remark.textContent = (await copyText(link, remark)) ? "Copied a link to it." : link;
  };
  const hasAddress = context.bridge.snapshot.served && linkTo("game", "") !== null;
  const load = async () => {
    const intent: Intent = { type: "load", text: pasted.root.value };
    if (pasted.fits() && (await request(context, intent, remark)) !== undefined) context.close();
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
          field("A record, a deal, a position or a study to load", pasted.root),
          button("Load", load),
        ),
      ),
    ],
    foot: [remark],
  };
}
