/** The Class page: set work, and read the report. With the teacher's key, the live board too. */

import { part, say } from "../../dom";
import { translatePage } from "../../pages/language";
import { tr } from "../../words";
import { Board } from "../board";
import { Builder } from "../builder";
import { filesIn } from "../dropped";
import { Report } from "../report";
import { thisTab } from "../saved-work";

const SECTIONS = ["set", "board", "report"];

/** In full, since the page may have a <base>. */
const here = (section: string) => new URL(`#${section}`, location.href);

/** The key is taken out of the address at once, since this page is often on a projector. */
function teachersKey(): string | null {
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (given === null) return thisTab.get("key");
  history.replaceState(null, "", here("board"));
  thisTab.set("key", given);
  return given;
}

const key = teachersKey();
await translatePage();
const board: Board | null =
  key === null
    ? null
    : new Board(key.replace(/\W/g, ""), {
        changed: drawSetting,
        review: (student) => go("report", student),
        open: (student) => report.openStudent(student),
        erased: () => report.clear(),
      });
const report: Report = new Report(board);
const builder: Builder = new Builder(drawSetting);

function drawSetting(): void {
  const isSet = !!builder.plan && builder.plan.query === board?.set;
  say(part("is-set"), isSet ? tr("This is set for the class.") : "");
  part("set-work").hidden = isSet;
}

function go(section: string, student?: string): void {
  history.pushState(null, "", here(section));
  showSection(student);
}

function showSection(student?: string): void {
  const asked = location.hash.slice(1);
  if (asked.startsWith("key=")) location.reload();
  const shown = SECTIONS.includes(asked) && (board || asked !== "board") ? asked : "set";
  for (const name of SECTIONS) {
    part(`${name}-section`).hidden = name !== shown;
    part(`${name}-tab`).ariaCurrent = name === shown ? "page" : null;
  }
  if (shown === "report" && board) report.followBoard(student);
  else if (shown === "report") report.prepare();
}

part("set-work").addEventListener("click", async () => {
  const plan = await builder.settled();
  if (plan && (await board?.setWork(plan.query))) go("board");
});
// A file dropped anywhere is taken, or the browser would leave the page to show it.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  go("report");
  filesIn(event.dataTransfer).then((files) => report.add(files));
});
addEventListener("hashchange", () => showSection());
document.body.dataset.live = `${!!board}`;
// A live class's work comes by itself, and pasting is only for a student whose network failed.
if (board) part("report").after(part("sources"), part("not-counted"));
showSection();
board?.run();
