/** Sending a finished game: as a challenge to a friend, and a day's result as lines for a chat. */

import { addressOf, homeAddress } from "../../addresses";
import { copyText } from "../../clipboard";
import { button, element, fill } from "../../dom";
import type { Sharing } from "../messages";
import { linkTo } from "../share";
import { type DialogContext, field, type Page, remarkLine, request } from "./page";

export function sharePage(context: DialogContext): Page {
  const remark = remarkLine();
  const body = element("div", "stack", {}, "…");
  const offer = (label: string, what: string, text: string) => {
    const box = element("textarea", "input", { readonly: true, rows: 4 });
    box.value = text;
    const copy = async () => {
      box.select();
      remark.textContent = (await copyText(text, remark)) ? "Copied." : "Copy it from the box.";
    };
    return [field(label, box), button(`Copy ${what}`, copy, "button primary")];
  };
  void request<Sharing>(context, { type: "share" }, remark).then((sharing) => {
    if (!sharing) return;
    const { words, code, isAnswer, daily } = sharing;
    const hasAddress = context.bridge.snapshot.served && !!homeAddress();
    const way = (hasAddress && linkTo("challenge", code)) || `${TO_LOAD} ${code}`;
    const today = hasAddress ? `\n${addressOf("")}?deal=today` : "";
    fill(
      body,
      ...(isAnswer
        ? offer("Both games, side by side", "your answer", `${words}\n${way}`)
        : offer(
            "The same deal. Your moves show only afterwards",
            "the challenge",
            `${words}\n${way}`,
          )),
      ...(daily ? offer("The day's result, for a chat", "the result", daily + today) : []),
    );
    body.querySelector("button")?.focus();
  });
  return { title: "Send it to a friend", content: [body], foot: [remark], within: null };
}

const TO_LOAD = "Paste this under Menu, Copy or load a game:";
