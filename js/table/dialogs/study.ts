/** The study board's pages: all that can be done at a move, its note, and putting a card right. */

import { button, element, fill, onSubmit } from "../../dom";
import { sentences, tr, trIn } from "../../words";
import { actionButton, withCards } from "../bench/words";
import { printed } from "../input/keypad";
import type { Annotation, StudyCell, StudyText } from "../messages";
import { linkTo } from "../share";
import { cardName } from "../speech";
import { CardFields } from "./card-fields";
import { keyList } from "./guide";
import { copied, type DialogContext, field, type Page, remarkLine, request } from "./page";

const TYPING_PAUSE_MS = 400;

const keys = () => [
  [
    trIn("keys of a keyboard", "Left, Right"),
    trIn("what keys do", "step; Home and End go to an end, and Space plays"),
  ],
  ["N, B, V", trIn("what keys do", "the next note, the one before, the next variation")],
  [trIn("keys of a keyboard", "Shift and arrows"), trIn("what keys do", "go from pile to pile")],
  [
    trIn("keys of a keyboard", "Enter, 1 to 7"),
    trIn("what keys do", "pick up, put down; D turns, and F sends home"),
  ],
  ["H, C, P", trIn("what keys do", "hint, coach, play the advice")],
  [
    trIn("keys of a keyboard", "E, M, Delete"),
    trIn("what keys do", "edit the note, this page, delete from this move"),
  ],
  ["S, R", trIn("what keys do", "show the face-down cards, retry a mistake")],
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
  asText.ariaLabel = tr("The study, to copy by hand");

  /** The two remarks are for when the clipboard has taken it, and when it has not. */
  const give = async (text: string, taken: string, refused: string) => {
    Object.assign(asText, { value: text, hidden: false });
    const isCopied = await copied(context, text, remark);
    remark.textContent = isCopied ? taken : sentences(refused, tr("Copy it from the box."));
    if (!isCopied) asText.scrollIntoView({ block: "nearest" });
  };
  const copy =
    (pick: (study: StudyText) => string | null, taken: string, refused: string) => async () => {
      const study = await request<StudyText>(context, { type: "study-text" }, remark);
      const text = study && pick(study);
      if (text === null)
        remark.textContent = tr("This study is too long for a link. Copy its text.");
      if (text) await give(text, taken, refused);
    };
  const copyCell = (name: string) => async () => {
    asText.hidden = true;
    remark.textContent = tr("Making the cell…");
    const cell = await request<StudyCell>(context, { type: "study-cell", name }, remark);
    if (!cell) return;
    const taken = sentences(tr("Copied the cell."), cell.words);
    await give(cell.source, taken, sentences(tr("Here is the cell."), cell.words));
  };
  const cells = [
    button(tr("Copy as a task"), copyCell("task")),
    button(tr("Copy as a puzzle"), copyCell("puzzle")),
    button(tr("Copy as a replay"), copyCell("replay")),
  ];
  const hasAddress = bridge.snapshot.served && linkTo("study", "") !== null;
  const link = copy(
    ({ code }) => linkTo("study", code),
    tr("Copied a link that opens at this move."),
    tr("Here is a link that opens at this move."),
  );
  const text = copy(
    (study) => study.text,
    tr("Copied the study as text."),
    tr("Here is the study as text."),
  );
  const sharing = [hasAddress && button(tr("Copy a link"), link), button(tr("Copy as text"), text)];

  let shown = "";
  const update = () => {
    const actions = bridge.snapshot.study?.offers ?? [];
    if (shown === JSON.stringify(actions)) return;
    shown = JSON.stringify(actions);
    fill(offers, ...actions.map((one) => actionButton(one, (intent) => context.act(intent))));
  };
  return {
    title: tr("This study"),
    content: [
      element("div", "grid", {}, ...sharing),
      asText,
      offers,
      field(tr("Title"), title),
      element(
        "details",
        "",
        {},
        element("summary", "fold", {}, tr("A cell for a lesson")),
        element("div", "grid", {}, ...cells),
      ),
      element(
        "details",
        "",
        {},
        element("summary", "fold", {}, trIn("of a keyboard", "Keys")),
        keyList(keys()),
      ),
    ],
    foot: [remark],
    within: null,
    update,
  };
}

export function notePage(context: DialogContext): Page {
  const remark = remarkLine();
  const words = element("textarea", "input", { rows: 4, maxlength: 2000 });
  const heading = element("span", "legend", {}, trIn("on a move", "Note"));
  const cards = element("div", "actions", { role: "group", "aria-label": tr("Cards to light") });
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
  const done = button(
    trIn("button", "Done"),
    async () => (await save()) && context.close(),
    "button primary",
  );
  return {
    title: trIn("on a move", "Note"),
    content: [
      element("label", "field", {}, heading, words),
      element("div", "legend", { "aria-hidden": "true" }, tr("Cards to light")),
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
  const labels = [tr("The card that was entered"), tr("The card that it really is")];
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
    element("button", "button primary", {}, trIn("button: correct the card", "Put it right")),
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
  return { title: tr("Put a card right"), content: [form], foot: [remark], within: "study" };
}
