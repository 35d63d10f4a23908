/** The student's page. With an assignment after its # it needs no server; without, it is live. */

import { part, say } from "../../dom";
import { isForgottenAtQuit } from "../../keeping";
import { translatePage } from "../../pages/language";
import { tr } from "../../words";
import { ask, Refusal } from "../api";
import { wordsOf } from "../dialogs";
import { closeHandIn, drawHandIn, handIn } from "../hand-in";
import { isUnsaved, SavedWork } from "../saved-work";
import { type Door, newIdentity, SignIn } from "../sign-in";
import { findClass, type Receipt, Sync, sendLeftBehind } from "../sync";
import { Tasks } from "../tasks";
import { describe, describeLine, Workbook, wakePython } from "../workbook";

const LONGEST_CODE = 20;

const { code: ownLanguage } = await translatePage();

let book: Workbook | undefined;
let sync: Sync | undefined;
/** The assignment that is open, or opening. */
let opened = "";
const tasks = new Tasks(() => sync?.stir());

/** With none, the page goes back to the student's own. */
async function switchTo(language: string | null): Promise<void> {
  const code = language || ownLanguage;
  if (code !== document.documentElement.lang) await translatePage(code);
}

async function fromLink(query: string): Promise<void> {
  const { id, title, language } = await describe(query).catch((error) => {
    const reason = wordsOf(error);
    // Translators: {reason} is a whole sentence, with no capital or full stop.
    throw new Error(
      tr("This link cannot be used: {reason}. Ask your teacher for it again.", { reason }),
    );
  });
  await switchTo(language);
  part("forgetful").hidden = !isForgottenAtQuit();
  const savedWork = new SavedWork(id);
  const brought: string[] = [];
  await sitDown(savedWork, title, false, async (typed) => {
    if (typed.trim().length <= LONGEST_CODE)
      throw new Error(
        tr(
          "This computer has no work under that code. If you began this work at another, paste your line instead. If it is new to you, type your name.",
        ),
      );
    const { name, code, text } = await describeLine(typed, query);
    if (!savedWork.bringBack(code)) savedWork.identity = newIdentity(name, false);
    brought.push(text);
  });
  await open(query, savedWork, brought);
}

async function live(): Promise<void> {
  const notice = await findClass(() => say(part("notice"), tr("Looking for your class…"))).catch(
    () => {
      throw new Error(tr("This page needs the whole of the link that your teacher gave you."));
    },
  );
  say(part("notice"), "");
  wakePython();
  await switchTo(new URLSearchParams(notice.assignment ?? "").get("lang"));
  const savedWork = new SavedWork(notice.class);
  sendLeftBehind(savedWork, notice.class);
  const signIn = await sitDown(savedWork, tr("Join the class"), true, async (typed) => {
    const identity = newIdentity("", true);
    const asked = ask<Receipt>("class", identity.secret, { class: notice.class, code: typed });
    const { name, code } = await asked.catch((error) => {
      throw error instanceof Refusal
        ? error
        : new Error(tr("Your class cannot be reached just now."));
    });
    savedWork.identity = { ...identity, name, code };
  });
  const classSync = new Sync(notice, savedWork, () => {
    const set = classSync.notice.assignment;
    const admitted = !!savedWork.identity?.student;
    say(
      part("notice"),
      admitted && !set ? tr("You are in. Waiting for your teacher to set work…") : "",
    );
    // Work that is new is not put under a student's hands: they are asked.
    if (set && admitted && !opened) open(set, savedWork, classSync.others).catch(fail);
    part("new-work").hidden = !(set && opened && set !== opened);
    part("more-work").hidden = !(classSync.offered.length && set === opened);
    book?.catchUp().then(() => book?.takeIn(classSync.others));
    if (savedWork.identity) book?.rename(savedWork.identity.name);
    signIn.draw();
    draw();
  });
  sync = classSync;
  part("bring").onclick = () => book?.takeIn(classSync.offered);
  part("open-new").onclick = () =>
    open(classSync.notice.assignment ?? "", savedWork, classSync.others).catch(fail);
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => classSync.stir(), { capture: true });
  }
  const { why, message } = await classSync.run();
  sync = book = undefined;
  tasks.close();
  closeHandIn();
  for (const id of ["trouble", "new-work", "more-work", "who"]) part(id).hidden = true;
  // Asking again is what clears an erased class out of this browser.
  if (why === "ended") await findClass(() => {});
  say(part("notice"), message);
  part("again").hidden = false;
  part("again").onclick = () => {
    savedWork.clearIdentity();
    history.replaceState(null, "");
    location.reload();
  };
}

async function sitDown(savedWork: SavedWork, title: string, isLive: boolean, letIn: Door["letIn"]) {
  say(part("title"), title || tr("Your work"));
  const signIn = new SignIn(savedWork, {
    live: isLive,
    letIn,
    renamed: (name) => {
      book?.rename(name);
      sync?.hurry();
    },
    leaving: () => sync?.sayGoodbye(),
    stirred: () => book?.catchUp(),
  });
  await signIn.sitDown();
  return signIn;
}

async function open(query: string, savedWork: SavedWork, others: string[]): Promise<void> {
  const identity = savedWork.identity;
  if (!identity || query === opened) return;
  opened = query;
  part("new-work").hidden = true;
  const changed = () => {
    if (book && query === location.hash.slice(1)) {
      const handedIn = book.state.handedIn || savedWork.identity?.handedIn;
      savedWork.amend(identity.secret, { code: book.state.code, handedIn });
    }
    sync?.hurry();
    draw();
  };
  await switchTo((await describe(query)).language);
  const opening = await Workbook.open(query, savedWork, identity, changed);
  await opening.takeIn(others);
  book = opening;
  tasks.take(book);
  changed();
}

function draw(): void {
  const trouble = sync?.trouble;
  const cutOff = opened
    ? tr("No connection to your teacher. Play on: your work will be sent by itself.")
    : tr("Looking for your class…");
  const sending = trouble === null ? cutOff : trouble?.why === "busy" ? "" : trouble?.message;
  say(
    part("trouble"),
    sending ||
      (isUnsaved()
        ? tr("This browser is not saving your work. Hand in before you close the page.")
        : ""),
  );
  document.body.dataset.sent = `${sync?.allSent ?? false}`;
  tasks.draw();
  if (book) drawHandIn(book, sync);
}

function fail(error: unknown): void {
  say(part("failure"), wordsOf(error));
  part("loading").hidden = true;
}

part("hand-in").addEventListener("click", async () => {
  if (book) await handIn(book, part("whose").textContent ?? "", !!sync).catch(fail);
});
addEventListener("hashchange", () => location.reload());
const query = location.hash.slice(1);
(query ? fromLink(query) : live()).catch(fail);
