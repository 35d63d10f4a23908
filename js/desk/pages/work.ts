/** The student's page. With an assignment after its # it needs no server; without, it is live. */

import { Courier, findClass } from "../courier";
import { confirmed, named, onSubmit, part, say, wordsOf } from "../dom";
import { drawHandIn, handIn } from "../hand-in";
import { isUnsaved, Locker, randomHex, type Seat } from "../locker";
import { Tasks } from "../tasks";
import { describe, Workbook, wakePython } from "../workbook";

const NO_LINK = "This page needs the whole of the link that your teacher gave you.";
const LOOKING = "Looking for your class…";
const OFFLINE = "No connection to your teacher. Play on: your work will be sent by itself.";
const UNSAVED = "This browser is not saving your work. Hand in before you close the page.";

let book: Workbook | undefined;
let courier: Courier | undefined;
/** The assignment that is open, or opening. */
let opened = "";
const tasks = new Tasks(() => courier?.stir());

async function fromLink(query: string): Promise<void> {
  const { id, title } = await describe(query).catch((error) => {
    throw new Error(`This link cannot be used: ${wordsOf(error)}. Ask your teacher for it again.`);
  });
  const locker = new Locker(id);
  await sitDown(locker, title, randomHex(8));
  await open(query, locker);
}

async function live(): Promise<void> {
  const notice = await findClass(() => say(part("notice"), LOOKING)).catch(() => {
    throw new Error(NO_LINK);
  });
  say(part("notice"), "");
  wakePython();
  const locker = new Locker(notice.class);
  await sitDown(locker, locker.seat ? "" : "Join the class");
  const carrier = new Courier(notice, locker, () => {
    const set = carrier.notice.assignment;
    const admitted = !!locker.seat?.student;
    say(
      part("notice"),
      admitted && !set ? "You are in. Waiting for your teacher to set work…" : "",
    );
    // Work that is new is not put under a student's hands: they are asked.
    if (set && admitted && !opened) open(set, locker).catch(fail);
    part("new-work").hidden = !(set && opened && set !== opened);
    book?.catchUp();
    draw();
  });
  courier = carrier;
  part("open-new").onclick = () => open(carrier.notice.assignment ?? "", locker).catch(fail);
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => carrier.stir(), { capture: true });
  }
  const { why, message } = await carrier.run();
  courier = book = undefined;
  tasks.close();
  for (const id of ["trouble", "new-work", "who"]) part(id).hidden = true;
  // Asking again is what clears an erased class out of this browser.
  if (why === "ended") await findClass(() => {});
  say(part("notice"), message);
  part("again").hidden = false;
  part("again").onclick = () => {
    if (why === "removed") locker.empty();
    history.replaceState(null, "");
    location.reload();
  };
}

/** Finds out who is here, asking if need be, and keeps up with what other tabs do about that. */
async function sitDown(locker: Locker, title: string, student?: string): Promise<void> {
  say(part("title"), title || "Your work");
  const form = part("naming");
  const field = part<HTMLInputElement>("name");
  let seat = locker.seat;
  await new Promise<void>((seated) => {
    const settle = (now: Seat) => {
      seat = now;
      part("whose").replaceChildren(named(now.name));
      [form.hidden, part("who").hidden] = [true, false];
      seated();
    };
    onSubmit(form, () => {
      const name = field.value.trim();
      // An invisible name would leave nothing after tidying.
      if (!/[\p{L}\p{N}\p{S}]/u.test(name)) return field.select();
      const now = { ...(locker.seat ?? { secret: randomHex(16), student }), name };
      locker.seat = now;
      settle(now);
      book?.rename(name);
      courier?.hurry();
    });
    locker.watch(() => {
      const now = locker.seat;
      if (seat && now?.secret !== seat.secret) return location.reload();
      if (now && now.name !== seat?.name) settle(now);
      book?.catchUp();
    });
    if (seat) return settle(seat);
    form.hidden = false;
    field.focus();
  });
  part("rename").onclick = () => {
    [form.hidden, field.value] = [false, seat?.name ?? ""];
    field.select();
  };
  part("leave").onclick = () => leave(locker);
}

async function leave(locker: Locker): Promise<void> {
  const kept = courier?.allSent
    ? "Your teacher keeps what has been sent."
    : "Whatever has not been handed in is lost.";
  const question = ["Erase the work of ", named(locker.seat?.name ?? ""), " from this browser?"];
  if (await confirmed(question, `${kept} Then somebody else can start.`, "Erase")) {
    locker.empty();
    history.replaceState(null, "");
    location.reload();
  }
}

async function open(query: string, locker: Locker): Promise<void> {
  const seat = locker.seat;
  if (!seat || query === opened) return;
  opened = query;
  part("new-work").hidden = true;
  book = await Workbook.open(query, locker, seat, () => {
    courier?.hurry();
    draw();
  });
  tasks.take(book);
  draw();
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
