/** The Hand in button's dialog. The line is all there is with no server, and a way out with one. */

import { copyText } from "../clipboard";
import { part, say } from "../dom";
import { download, fileName } from "../download";
import { sentences, tr, trPlural } from "../words";
import type { Sync } from "./sync";
import type { Workbook } from "./workbook";

const dialog = part<HTMLDialogElement>("handing");
const line = part<HTMLTextAreaElement>("line");
/** What Microsoft Forms takes in one answer. */
const LONGEST_ANSWER = 4000;

export async function handIn(book: Workbook, name: string, live: boolean): Promise<void> {
  line.value = await book.handIn();
  part("copy-line").onclick = copyLine;
  part("save-line").onclick = () => {
    const begun = download(fileName(name, "txt"), "text/plain", `${line.value}\n`);
    if (begun === "forbidden")
      say(part("copied"), tr("The page round this one forbids downloads. Copy the line instead."));
  };
  part("close-handing").onclick = () => dialog.close();
  say(part("copied"), "");
  const { length } = line.value;
  const warning = trPlural(
    "This line has {count} character, and a form or a chat may cut it short. Save it as a file and hand that in, if you can.",
    "This line has {count} characters, and a form or a chat may cut it short. Save it as a file and hand that in, if you can.",
    length,
  );
  const isLong = length > LONGEST_ANSWER;
  say(part("line-long"), isLong ? warning : "");
  part("copy-line").className = isLong ? "classroom-button" : "site-button";
  part("save-line").className = isLong ? "site-button" : "classroom-button";
  if (!dialog.open) dialog.showModal();
  if (!live && !isLong) await copyLine();
}

/** For a student who is no longer in the class, of whose work nothing can now be said. */
export function closeHandIn(): void {
  dialog.close();
  say(part("received"), "");
}

export function drawHandIn(book: Workbook, sync: Sync | undefined): void {
  const left = book.state.tasks.filter((task) => !task.finished).length;
  const received = book.state.handedIn && !!sync?.allSent;
  const delayed = !!sync && !received && sync.trouble !== undefined;
  const [title, words] = !sync
    ? [
        tr("Your line to hand in"),
        tr("It holds all of your work. Paste it where your teacher asked."),
      ]
    : received
      ? [tr("Handed in"), tr("Your teacher has your work.")]
      : delayed
        ? [
            tr("Not handed in yet"),
            tr(
              "It will go by itself while this page is open. If you have to leave, give your teacher this line.",
            ),
          ]
        : [tr("Handing in…"), tr("Sending your work to your teacher.")];
  say(part("handing-title"), title);
  say(part("handing-words"), words);
  const unfinished = trPlural(
    "{count} task is not finished.",
    "{count} tasks are not finished.",
    left,
  );
  say(
    part("handing-left"),
    left ? sentences(unfinished, tr("You can go on, and then hand in again.")) : "",
  );
  part("line-part").hidden = !!sync && !delayed;
  say(part("received"), received ? tr("Handed in. Your teacher has your work.") : "");
}

async function copyLine(): Promise<void> {
  line.select();
  say(
    part("copied"),
    (await copyText(line.value, line)) ? tr("Copied.") : tr("Select the line and copy it."),
  );
  line.scrollTop = 0;
}
