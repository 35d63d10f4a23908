/** What is shown to the whole room. It covers the page, so that no name shows round it. */

import { fill, make } from "../dom";
import { number, tr } from "../words";
import { named, nameList, press } from "./dialogs";

export interface CommonMistake {
  title: string;
  summary: string;
  /** Our own card art, as HTML. */
  picture: string;
  plays: { words: string; fault: string; names: string[] }[];
  advice: string;
}

/** A dialog that fills the window, with a bar for its title and buttons. */
export function screen(label: string, closed = () => {}) {
  const [bar, body] = [
    make("div", { class: "classroom-row" }),
    make("div", { class: "classroom-scene" }),
  ];
  const dialog = make("dialog", { class: "classroom-screen", "aria-label": label });
  const close = press(tr("Close"), () => dialog.close(), { autofocus: "" });
  dialog.append(make("div", { class: "classroom-bar" }, bar, close), body);
  // It looks like a page of its own, so the browser's Back must close it.
  const back = () => dialog.close();
  history.pushState({ screen: true }, "");
  addEventListener("popstate", back);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", back);
    if (history.state?.screen) history.back();
    dialog.remove();
    closed();
  });
  document.body.appendChild(dialog).showModal();
  return { bar, body };
}

export function projectLink(title: string, link: string, qr: string | null): void {
  const { bar, body } = screen(tr("The students' link"));
  fill(bar, make("h2", {}, title));
  const code = qr && make("img", { src: qr, alt: tr("The link as a QR code") });
  const size = link.length > 60 ? "classroom-long" : "classroom-short";
  fill(body, make("div", { class: "classroom-poster" }, code, make("p", { class: size }, link)));
}

/** The position beside the moves. The verdicts give the answer away, so they can be held back. */
export function commonMistakeView(
  mistake: CommonMistake,
  answer: boolean,
  names: boolean,
): HTMLElement {
  const picture = make("div", { class: "classroom-picture" });
  picture.innerHTML = mistake.picture;
  const most = Math.max(...mistake.plays.map((play) => play.names.length));
  const plays = mistake.plays.map(({ words, fault, names: who }) => {
    const listed = nameList()
      .formatToParts(who)
      .map(({ type, value }) => (type === "element" ? named(value) : value));
    const state = answer ? (fault ? "tried" : "done") : "open";
    return make(
      "li",
      { "data-state": state, style: `--share: ${(100 * who.length) / most}%` },
      make(
        "div",
        { class: "classroom-tally" },
        make("strong", {}, words),
        " ",
        make("span", {}, number(who.length)),
      ),
      answer && make("p", {}, fault || tr("No fault found.")),
      names && make("p", { class: "classroom-soft" }, ...listed),
    );
  });
  const words = make(
    "div",
    {},
    make("p", { class: "classroom-lead" }, answer ? mistake.summary : tr("What would you play?")),
    make("ul", { class: "classroom-plays" }, ...plays),
    answer && make("p", { class: "classroom-advice" }, mistake.advice),
  );
  return make("div", { class: "classroom-common-mistake" }, picture, words);
}

export function projectCommonMistakes(mistakes: CommonMistake[]): void {
  const { bar, body } = screen(tr("Where most went wrong"));
  let [at, answer, names] = [0, false, false];
  const title = make("h2");
  const switchAnswer = press("", () => draw(at, !answer, names));
  const switchNames = press("", () => draw(at, answer, !names));
  const next = press(tr("Next position"), () => draw((at + 1) % mistakes.length, false, false));
  function draw(...wanted: [number, boolean, boolean]): void {
    [at, answer, names] = wanted;
    const mistake = mistakes[at];
    if (!mistake) return;
    title.textContent = mistake.title;
    switchAnswer.textContent = answer ? tr("Hide the answer") : tr("Show the answer");
    switchNames.textContent = names ? tr("Hide names") : tr("Show names");
    fill(body, commonMistakeView(mistake, answer, names));
  }
  fill(bar, title, switchAnswer, switchNames, mistakes.length > 1 && next);
  draw(0, false, false);
}
