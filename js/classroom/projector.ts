/** What is shown to the whole room. It covers the page, so that no name shows round it. */

import { type Child, fill } from "../dom";
import { make, named, press } from "./dom";

export interface Pitfall {
  title: string;
  summary: string;
  /** Our own card art, as HTML. */
  picture: string;
  plays: { words: string; fault: string; names: string[] }[];
  advice: string;
}

/** A dialog that fills the window, with a bar for its title and buttons. */
export function screen(label: string, closed = () => {}) {
  const [bar, body] = [make("div", { class: "desk-row" }), make("div", { class: "desk-scene" })];
  const dialog = make("dialog", { class: "desk-screen", "aria-label": label });
  const close = press("Close", () => dialog.close(), { autofocus: "" });
  dialog.append(make("div", { class: "desk-bar" }, bar, close), body);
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
  const { bar, body } = screen("The students' link");
  fill(bar, make("h2", {}, title));
  const code = qr && make("img", { src: qr, alt: "The link as a QR code" });
  const size = link.length > 60 ? "desk-long" : "desk-short";
  fill(body, make("div", { class: "desk-poster" }, code, make("p", { class: size }, link)));
}

/** The position beside the moves. The verdicts give the answer away, so they can be held back. */
export function pitfallView(pitfall: Pitfall, answer: boolean, names: boolean): HTMLElement {
  const picture = make("div", { class: "desk-picture" });
  picture.innerHTML = pitfall.picture;
  const most = Math.max(...pitfall.plays.map((play) => play.names.length));
  const plays = pitfall.plays.map(({ words, fault, names: who }) => {
    const listed: Child[] = who.flatMap((name, at) => [at > 0 && ", ", named(name)]);
    const state = answer ? (fault ? "tried" : "done") : "open";
    return make(
      "li",
      { "data-state": state, style: `--share: ${(100 * who.length) / most}%` },
      make(
        "div",
        { class: "desk-tally" },
        make("strong", {}, words),
        " ",
        make("span", {}, `${who.length}`),
      ),
      answer && make("p", {}, fault || "No fault found."),
      names && make("p", { class: "desk-soft" }, ...listed),
    );
  });
  const words = make(
    "div",
    {},
    make("p", { class: "desk-lead" }, answer ? pitfall.summary : "What would you play?"),
    make("ul", { class: "desk-plays" }, ...plays),
    answer && make("p", { class: "desk-advice" }, pitfall.advice),
  );
  return make("div", { class: "desk-pitfall" }, picture, words);
}

export function projectPitfalls(pitfalls: Pitfall[]): void {
  const { bar, body } = screen("Where most went wrong");
  let [at, answer, names] = [0, false, false];
  const title = make("h2");
  const switchAnswer = press("", () => draw(at, !answer, names));
  const switchNames = press("", () => draw(at, answer, !names));
  const next = press("Next position", () => draw((at + 1) % pitfalls.length, false, false));
  function draw(...wanted: [number, boolean, boolean]): void {
    [at, answer, names] = wanted;
    const pitfall = pitfalls[at];
    if (!pitfall) return;
    title.textContent = pitfall.title;
    switchAnswer.textContent = answer ? "Hide the answer" : "Show the answer";
    switchNames.textContent = names ? "Hide names" : "Show names";
    fill(body, pitfallView(pitfall, answer, names));
  }
  fill(bar, title, switchAnswer, switchNames, pitfalls.length > 1 && next);
  draw(0, false, false);
}
