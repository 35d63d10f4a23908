/** Sending a finished game: as a challenge to a friend, and a day's result as lines for a chat. */

import { addressOf, homeAddress } from "../../addresses";
import { button, element, fill } from "../../dom";
import { tr } from "../../words";
import type { Sharing } from "../messages";
import { linkTo } from "../share";
import { copied, type DialogContext, field, type Page, remarkLine, request } from "./page";

export function sharePage(context: DialogContext): Page {
  const remark = remarkLine();
  const body = element("div", "stack", {}, "…");
  const offer = (label: string, copying: string, text: string) => {
    const box = element("textarea", "input", { readonly: true, rows: 4 });
    box.value = text;
    const copy = async () => {
      box.select();
      remark.textContent = (await copied(context, text, remark))
        ? tr("Copied.")
        : tr("Copy it from the box.");
    };
    return [field(label, box), button(copying, copy, "button primary")];
  };
  void request<Sharing>(context, { type: "share" }, remark).then((sharing) => {
    if (!sharing) return;
    const { words, code, isAnswer, daily } = sharing;
    const hasAddress = context.bridge.snapshot.served && !!homeAddress();
    const way =
      (hasAddress && linkTo("challenge", code)) ||
      `${tr("Paste this under Menu, Copy or load a game:")} ${code}`;
    const today = hasAddress ? `\n${addressOf("")}?deal=today` : "";
    fill(
      body,
      ...(isAnswer
        ? offer(tr("Both games, side by side"), tr("Copy your answer"), `${words}\n${way}`)
        : offer(
            tr("The same deal. Your moves show only afterwards"),
            tr("Copy the challenge"),
            `${words}\n${way}`,
          )),
      ...(daily
        ? offer(tr("The day's result, for a chat"), tr("Copy the result"), daily + today)
        : []),
    );
    body.querySelector("button")?.focus();
  });
  return { title: tr("Send it to a friend"), content: [body], foot: [remark], within: null };
}
