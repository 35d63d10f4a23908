/** Copying the game as a record, alone or with a name to hand in, and loading one. */

import { button, element } from "../../dom";
import { tr, trIn } from "../../words";
import type { Intent } from "../messages";
import { linkTo } from "../share";
import {
  copied,
  type DialogContext,
  field,
  type Page,
  pasteField,
  remarkLine,
  request,
} from "./page";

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
    const isCopied = await copied(context, line.value, remark);
    remark.textContent = isCopied ? tr("Copied.") : tr("Press Ctrl+C to copy it.");
  };
  const copyLink = async () => {
    await arrived;
    const link = linkTo("game", record);
    if (!link)
      remark.textContent = tr("This game is too long for a link. Copy its record instead.");
    else
      remark.textContent = (await copied(context, link, remark))
        ? tr("Copied a link to it.")
        : link;
  };
  const hasAddress = context.bridge.snapshot.served && linkTo("game", "") !== null;
  const load = async () => {
    const intent: Intent = { type: "load", text: pasted.root.value };
    if (pasted.fits() && (await request(context, intent, remark)) !== undefined) context.close();
  };

  return {
    title: tr("Copy or load a game"),
    content: [
      element(
        "div",
        "columns",
        {},
        element(
          "div",
          "stack",
          {},
          field(tr("Your name, if you are handing it in"), name),
          field(tr("This game's record"), line),
          button(trIn("button", "Copy"), copy),
          hasAddress && button(tr("Copy a link"), copyLink),
        ),
        element(
          "div",
          "stack",
          {},
          field(tr("A record, a deal, a position or a study to load"), pasted.root),
          button(trIn("button", "Load"), load),
        ),
      ),
    ],
    foot: [remark],
  };
}
