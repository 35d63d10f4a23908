/** The student's page. With an assignment after its # it needs no server; without, it is live. */

import { isForgottenAtQuit } from "../../keeping";
import { ask, Refusal } from "../api";
import { Courier, findClass, type Receipt, sendLeftBehind } from "../courier";
import { part, say, wordsOf } from "../dom";
import { closeHandIn, drawHandIn, handIn } from "../hand-in";
import { isUnsaved, Locker } from "../locker";
import { type Door, newSeat, Seating } from "../seating";
import { Tasks } from "../tasks";
import { describe, describeLine, Workbook, wakePython } from "../workbook";

const NO_LINK = "This page needs the whole of the link that your teacher gave you.";
const LOOKING = "Looking for your class…";
const OFFLINE = "No connection to your teacher. Play on: your work will be sent by itself.";
const UNSAVED = "This browser is not saving your work. Hand in before you close the page.";
const NOT_HERE =
  "This computer has no work under that code. If you began this work at another, paste your " +
  "line instead. If it is new to you, type your name.";
const LONGEST_CODE = 20;

let book: Workbook | undefined;
let courier: Courier | undefined;
/** The assignment that is open, or opening. */
let opened = "";
const tasks = new Tasks(() => courier?.stir());

async function fromLink(query: string): Promise<void> {
  const { id, title } = await describe(query).catch((error) => {
    throw new Error(`This link cannot be used: ${wordsOf(error)}. Ask your teacher for it again.`);
  });
  part("forgetful").hidden = !isForgottenAtQuit();
  const locker = new Locker(id);
  const brought: string[] = [];
  await sitDown(locker, title, false, async (typed) => {
    if (typed.trim().length <= LONGEST_CODE) throw new Error(NOT_HERE);
    const { name, code, text } = await describeLine(typed, query);
    if (!locker.bringBack(code)) locker.seat = newSeat(name, false);
    brought.push(text);
  });
  await open(query, locker, brought);
}

async function live(): Promise<void> {
  const notice = await findClass(() => say(part("notice"), LOOKING)).catch(() => {
    throw new Error(NO_LINK);
  });
  say(part("notice"), "");
  wakePython();
  const locker = new Locker(notice.class);
  sendLeftBehind(locker, notice.class);
  const seating = await sitDown(locker, "Join the class", true, async (typed) => {
    const seat = newSeat("", true);
    const asked = ask<Receipt>("class", seat.secret, { class: notice.class, code: typed });
    const { name, code } = await asked.catch((error) => {
      throw error instanceof Refusal ? error : new Error("Your class cannot be reached just now.");
    });
    locker.seat = { ...seat, name, code };
  });
  const carrier = new Courier(notice, locker, () => {
    const set = carrier.notice.assignment;
    const admitted = !!locker.seat?.student;
    say(
      part("notice"),
      admitted && !set ? "You are in. Waiting for your teacher to set work…" : "",
    );
    // Work that is new is not put under a student's hands: they are asked.
    if (set && admitted && !opened) open(set, locker, carrier.others).catch(fail);
    part("new-work").hidden = !(set && opened && set !== opened);
    part("more-work").hidden = !(carrier.offered.length && set === opened);
    book?.catchUp().then(() => book?.takeIn(carrier.others));
    if (locker.seat) book?.rename(locker.seat.name);
    seating.draw();
    draw();
  });
  courier = carrier;
  part("bring").onclick = () => book?.takeIn(carrier.offered);
  part("open-new").onclick = () =>
    open(carrier.notice.assignment ?? "", locker, carrier.others).catch(fail);
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => carrier.stir(), { capture: true });
  }
  const { why, message } = await carrier.run();
  courier = book = undefined;
  tasks.close();
  closeHandIn();
  for (const id of ["trouble", "new-work", "more-work", "who"]) part(id).hidden = true;
  // Asking again is what clears an erased class out of this browser.
  if (why === "ended") await findClass(() => {});
  say(part("notice"), message);
  part("again").hidden = false;
  part("again").onclick = () => {
    locker.clearSeat();
    history.replaceState(null, "");
    location.reload();
  };
}

async function sitDown(locker: Locker, title: string, isLive: boolean, letIn: Door["letIn"]) {
  say(part("title"), title || "Your work");
  const seating = new Seating(locker, {
    live: isLive,
    letIn,
    renamed: (name) => {
      book?.rename(name);
      courier?.hurry();
    },
    leaving: () => courier?.sayGoodbye(),
    stirred: () => book?.catchUp(),
  });
  await seating.sitDown();
  return seating;
}

async function open(query: string, locker: Locker, others: string[]): Promise<void> {
  const seat = locker.seat;
  if (!seat || query === opened) return;
  opened = query;
  part("new-work").hidden = true;
  const changed = () => {
    if (book && query === location.hash.slice(1)) {
      const handedIn = book.state.handedIn || locker.seat?.handedIn;
      locker.amend(seat.secret, { code: book.state.code, handedIn });
    }
    courier?.hurry();
    draw();
  };
  const opening = await Workbook.open(query, locker, seat, changed);
  await opening.takeIn(others);
  book = opening;
  tasks.take(book);
  changed();
}

function draw(): void {
  const trouble = courier?.trouble;
  const cutOff = opened ? OFFLINE : LOOKING;
  const sending = trouble === null ? cutOff : trouble?.why === "busy" ? "" : trouble?.message;
  say(part("trouble"), sending || (isUnsaved() ? UNSAVED : ""));
  document.body.dataset.sent = `${courier?.allSent ?? false}`;
  tasks.draw();
  if (book) drawHandIn(book, courier);
}

function fail(error: unknown): void {
  say(part("failure"), wordsOf(error));
  part("loading").hidden = true;
}

part("hand-in").addEventListener("click", async () => {
  if (book) await handIn(book, part("whose").textContent ?? "", !!courier).catch(fail);
});
addEventListener("hashchange", () => location.reload());
const query = location.hash.slice(1);
(query ? fromLink(query) : live()).catch(fail);
