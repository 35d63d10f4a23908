/** The study board's pages: all that can be done at a move, its note, and putting a card right. */

import { copyText } from "../../clipboard";
import { button, element, fill, onSubmit } from "../../dom";
import { actionButton, withCards } from "../bench/words";
import { printed } from "../input/keypad";
import type { Annotation, StudyCell, StudyText } from "../messages";
import { linkTo } from "../share";
import { cardName } from "../speech";
import { CardFields } from "./card-fields";
import { keyList } from "./guide";
import { type DialogContext, field, type Page, remarkLine, request } from "./page";

const TYPING_PAUSE_MS = 400;

const KEYS = [
  ["Left, Right", "step; Home and End go to an end, and Space plays"],
  ["N, B, V", "the next note, the one before, the next variation"],
  ["Shift and arrows", "go from pile to pile"],
  ["Enter, 1 to 7", "pick up, put down; D turns, and F sends home"],
  ["H, C, P", "hint, coach, play the advice"],
  ["E, M, Delete", "edit the note, this page, delete from this move"],
  ["S, R", "show the face-down cards, retry a mistake"],
];

export function studyPage(context: DialogContext): Page {
  const { bridge } = context;
  const remark = remarkLine();
  const offers = element("div", "grid");
  const title = element("input", "input", { maxlength: 80, autocomplete: "off" });
  title.value = bridge.snapshot.timeline?.title ?? "";
  title.addEventListener("input", () => {
    void request(context, { type: "entitle", text: title.value }, remark);
  });
  const asText = element("textarea", "input", { readonly: true, rows: 3, hidden: true });
  asText.ariaLabel = "The study, to copy by hand";

  const give = async (text: string, what: string) => {
    Object.assign(asText, { value: text, hidden: false });
    const isCopied = await copyText(text, remark);
    remark.textContent = isCopied ? `Copied ${what}.` : `Here is ${what}. Copy it from the box.`;
    if (!isCopied) asText.scrollIntoView({ block: "nearest" });
  };
  const copy = (what: string, pick: (study: StudyText) => string | null) => async () => {
    const study = await request<StudyText>(context, { type: "study-text" }, remark);
    const text = study && pick(study);
    if (text === null) remark.textContent = "This study is too long for a link. Copy its text.";
    if (text) await give(text, what);
  };
  const copyCell = (name: string) => async () => {
    asText.hidden = true;
    remark.textContent = "Making the cell…";
    const cell = await request<StudyCell>(context, { type: "study-cell", name }, remark);
    if (cell) await give(cell.source, `a cell that makes ${cell.words}`);
  };
  const cells = ["task", "puzzle", "replay"].map((kind) =>
    button(`Copy as a ${kind}`, copyCell(kind)),
  );
  const hasAddress = bridge.snapshot.served && linkTo("study", "") !== null;
  const link = copy("a link that opens at this move", ({ code }) => linkTo("study", code));
  const text = copy("the study as text", (study) => study.text);
  const sharing = [hasAddress && button("Copy a link", link), button("Copy as text", text)];

  let shown = "";
  const update = () => {
    const actions = bridge.snapshot.study?.offers ?? [];
    if (shown === JSON.stringify(actions)) return;
    shown = JSON.stringify(actions);
    fill(offers, ...actions.map((one) => actionButton(one, (intent) => context.act(intent))));
  };
  return {
    title: "This study",
    content: [
      element("div", "grid", {}, ...sharing),
      asText,
      offers,
      field("Title", title),
      element(
        "details",
        "",
        {},
        element("summary", "fold", {}, "A cell for a lesson"),
        element("div", "grid", {}, ...cells),
      ),
      element("details", "", {}, element("summary", "fold", {}, "Keys"), keyList(KEYS)),
    ],
    foot: [remark],
    within: null,
    update,
  };
}

export function notePage(context: DialogContext): Page {
  const remark = remarkLine();
  const words = element("textarea", "input", { rows: 4, maxlength: 2000 });
  const heading = element("span", "legend", {}, "Note");
  const cards = element("div", "actions", { role: "group", "aria-label": "Cards to light" });
  const lit = new Set<string>();
  const cardKey = (card: string) => {
    const toggle = () => {
      if (!lit.delete(card)) lit.add(card);
      made.ariaPressed = `${lit.has(card)}`;
    };
    const made = button("", toggle, "button card-key");
    fill(made, ...withCards(printed(card)));
    return Object.assign(made, { ariaLabel: cardName(card), ariaPressed: `${lit.has(card)}` });
  };
  const arrived = request<Annotation>(context, { type: "study-note" }, remark).then((note) => {
    if (!note) return undefined;
    fill(heading, ...withCards(note.heading));
    // The player may have begun to type before a slow answer came.
    words.value = [note.text, words.value].filter(Boolean).join(" ");
    for (const card of note.lit) lit.add(card);
    fill(cards, ...note.cards.map(cardKey));
    return note;
  });

  let saved: { is: string; done: Promise<boolean> } | undefined;
  const save = async () => {
    clearTimeout(timer);
    const note = await arrived;
    if (!note) return true;
    const { line, at } = note;
    const [text, value] = [words.value, [...lit].join(" ")];
    saved ??= { is: `${note.lit.join(" ")}: ${note.text}`, done: Promise.resolve(true) };
    if (saved.is !== `${value}: ${text}`) {
      const asked = request(context, { type: "annotate", line, at, text, value }, remark);
      saved = { is: `${value}: ${text}`, done: asked.then((outcome) => outcome !== undefined) };
    }
    return saved.done;
  };
  let timer = 0;
  const saveSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(save, TYPING_PAUSE_MS);
  };
  words.addEventListener("input", saveSoon);
  cards.addEventListener("click", saveSoon);
  const done = button("Done", async () => (await save()) && context.close(), "button primary");
  return {
    title: "Note",
    content: [
      element("label", "field", {}, heading, words),
      element("div", "legend", { "aria-hidden": "true" }, "Cards to light"),
      cards,
    ],
    foot: [remark, done],
    within: null,
    closed: save,
  };
}

export function correctionPage(context: DialogContext): Page {
  const remark = remarkLine();
  const cards = new CardFields(2, true, remark);
  const labels = ["The card that was entered", "The card that it really is"];
  const [wrong, right] = labels.map((label) => cards.field(label)) as [
    HTMLInputElement,
    HTMLInputElement,
  ];
  const fields = [wrong, right].map((input) => field(input.ariaLabel ?? "", input));
  const form = element(
    "form",
    "stack",
    {},
    element("div", "grid", {}, ...fields),
    cards.keypad.root,
    element("button", "button primary", {}, "Put it right"),
  );
  let isAsking = false;
  onSubmit(form, async () => {
    // A second press would swap the two cards back.
    if (isAsking) return;
    isAsking = true;
    const intent = { type: "correct", card: wrong.value, text: right.value } as const;
    if ((await request(context, intent, remark)) === undefined) isAsking = false;
    else context.close();
  });
  cards.restart();
  wrong.maxLength = right.maxLength = 4;
  return { title: "Put a card right", content: [form], foot: [remark], within: "study" };
}
