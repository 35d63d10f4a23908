/** My progress: one sentence on what to practise, one button that starts it, then the charts. */

import { addressOf, homeAddress } from "../../addresses";
import { button, element, fill, whenChanged } from "../../dom";
import { doneOf } from "../../exercises";
import { tr, trIn } from "../../words";
import type { HabitRow, Intent, Progress, Section, TrendChart, Value } from "../messages";
import { choices, type DialogContext, drawOptions, type Page, remarkLine, request } from "./page";

const REFRESH_MS = 2000;
const SVG = "http://www.w3.org/2000/svg";

export function progressPage(context: DialogContext): Page {
  const body = element("div", "stack", {}, tr("Looking at your games…"));
  const remark = remarkLine();
  const meter = element("progress");
  const count = element("span");
  const working = element("label", "analysing", { hidden: true }, count, meter);
  let sections: Section[] = [];
  let draw: Value | undefined;
  let askedAt = 0;
  let isBehind = false;

  const leaveFor = async (intent: Intent) => {
    if ((await request(context, { ...intent, draw }, remark)) !== undefined) context.close();
  };
  // The buttons stay, so that a page which is filling in keeps the focus and every press.
  let theme: string | null = null;
  const practise = button("", () => leaveFor({ type: "practise", theme }), "button primary");
  const mistakes = button(tr("My mistakes"), () => leaveFor({ type: "practise", mistakes: true }));
  const [words, habits, charts] = [element("div"), element("div"), element("div", "trends")];
  const lessons = element("div", "lessons", { role: "group", "aria-label": tr("Lessons") });
  const showHabits = whenChanged(({ habits: list, basis }: Pick<Section, "habits" | "basis">) => {
    const rows = list.map((habit) => habitRow(habit, leaveFor));
    fill(habits, rows.length > 0 && element("div", "legend", {}, basis), ...rows);
  });
  const show = () => {
    const section = sections.find((one) => one.draw === draw);
    if (!section) return;
    theme = section.theme;
    practise.textContent = theme ? tr("Practise this") : tr("Try a puzzle");
    const leftOut = section.left_out && element("div", "small", {}, section.left_out);
    fill(
      words,
      element("div", "headline", {}, section.headline),
      section.advice,
      lessonLink(section, context),
      leftOut,
    );
    showHabits({ habits: section.habits, basis: section.basis });
    fill(charts, ...section.charts.map(chart));
  };
  const draws = choices(
    trIn("heading over the choice of Draw 1 or Draw 3", "Games of"),
    drawOptions(),
    (value) => {
      draw = value;
      show();
    },
  );
  const refresh = async () => {
    askedAt = performance.now();
    const progress = await request<Progress>(context, { type: "progress" }, remark);
    if (!progress) return;
    sections = progress.sections;
    fill(
      lessons,
      element("div", "legend", {}, tr("Exercises done in the lessons")),
      ...progress.lessons.map(lessonRow),
    );
    mistakes.hidden = !progress.finishedAny;
    remark.textContent = progress.remark;
    draw ??= progress.draw;
    draws.show(draw);
    draws.root.hidden = sections.length < 2;
    show();
    if (body.contains(words)) return;
    const actions = element("div", "actions", {}, practise, mistakes);
    fill(body, element("div", "lead", {}, words, actions), draws.root, charts, habits, lessons);
    practise.focus({ preventScroll: true });
  };

  void refresh();
  return {
    title: tr("My progress"),
    content: [body],
    foot: [working, remark],
    update() {
      const analysing = context.bridge.snapshot.menu?.analysing;
      working.hidden = !analysing;
      if (analysing) {
        [meter.max, meter.value] = [analysing[1], analysing[0]];
        const places = { number: analysing[0] + 1, total: analysing[1] };
        count.textContent = tr("Analysing game {number} of {total}", places);
      }
      const isDue = analysing ? performance.now() - askedAt > REFRESH_MS : isBehind;
      isBehind = !!analysing;
      if (isDue) void refresh();
    },
  };
}

function lessonLink({ lesson }: Section, { bridge }: DialogContext): HTMLElement | null {
  if (!lesson) return null;
  const [name, title] = lesson;
  if (!bridge.snapshot.served || !homeAddress()) {
    // Translators: "it" is what to practise. The title begins with the lesson's number.
    return element("div", "small", {}, tr("It is taught in lesson {title}.", { title }));
  }
  const href = addressOf(`lessons/${name}${"voila" in document.body.dataset ? "" : "/"}`);
  return element("a", "button lesson-link", { href }, tr("Lesson {title}", { title }));
}

function lessonRow([title, done, exercises]: Progress["lessons"][number]): HTMLElement {
  const count = exercises === null ? `${done}` : doneOf(done, exercises);
  return element("div", "pair", {}, title, element("b", "", {}, count));
}

function habitRow(habit: HabitRow, leaveFor: (intent: Intent) => void): HTMLElement {
  const { theme, examples } = habit;
  const [low, cost, high] = habit.bar.map((share) => `${100 * share}%`);
  const bar = element("div", "cost", { "aria-hidden": "true" });
  bar.style.cssText = `--low:${low};--cost:${cost};--high:${high}`;
  const retries = examples.map((title, example) =>
    button(tr("Retry: {title}", { title }), () =>
      leaveFor({ type: "retry-example", theme, example }),
    ),
  );
  return element(
    "div",
    "habit",
    { role: "group", "aria-label": habit.label },
    element("div", "pair", {}, element("b", "", {}, habit.label), element("b", "", {}, habit.cost)),
    bar,
    element("div", "small", {}, habit.facts),
    element("div", "actions", {}, ...retries),
  );
}

function chart({ title, figure, text, path, edges }: TrendChart): HTMLElement {
  const line = document.createElementNS(SVG, "path");
  line.setAttribute("d", path);
  const plot = document.createElementNS(SVG, "svg");
  plot.setAttribute("viewBox", "0 0 100 100");
  plot.setAttribute("preserveAspectRatio", "none");
  plot.append(line);
  const labels = edges.map((label) => element("span", "", {}, label));
  return element(
    "div",
    "trend",
    { role: "group", "aria-label": title },
    element("div", "pair", {}, element("b", "", {}, title), element("b", "figure", {}, figure)),
    path && element("div", "plot small", { "aria-hidden": "true" }, plot, ...labels),
    element("div", "small", {}, text),
  );
}
