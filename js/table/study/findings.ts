/** A review's verdict, the moments that mattered, a line for each habit, and the rest folded away. */

import { element, fill, flag, whenChanged } from "../../dom";
import { tr, trIn, trPlural } from "../../words";
import { type Act, withCards } from "../bench/words";
import type { Finding, Lapses, Report } from "../messages";
import { markStep, stepButton } from "./steps";
import { stepName } from "./tree";

function howOften(habit: string, count: number): string {
  // Translators: the name of a bad habit, and how often the game showed it.
  if (count === 1) return tr("{habit}, once", { habit });
  if (count === 2) return tr("{habit}, twice", { habit });
  return trPlural("{habit}, {count} time", "{habit}, {count} times", count, { habit });
}

export class Findings {
  readonly #verdict = element("div", "verdict");
  readonly #key = element("div");
  readonly #habits = element("div");
  readonly #rest = element("details");
  readonly #remark = element("div", "small-print");
  readonly root = element(
    "div",
    "findings",
    { role: "group", "aria-label": trIn("of a review", "Findings"), tabindex: 0 },
    this.#verdict,
    this.#key,
    this.#habits,
    this.#rest,
    this.#remark,
  );

  #at = -1;
  #line = -1;

  constructor(private readonly act: Act) {}

  /** `at` is -1 off the line that is reviewed. */
  show(report: Report, at: number): void {
    const { heading, summary, skill, remark, progress, findings, habits } = report;
    this.#line = report.line;
    this.root.ariaBusy = `${progress < 1}`;
    this.root.style.setProperty("--porch-share", `${100 * progress}%`);
    this.#showWords({ heading, summary, skill, remark });
    this.#showFindings(findings);
    this.#showHabits(habits);
    const folded = this.root.querySelector(`[data-at="${at}"]`)?.closest("details");
    if (folded && at !== this.#at) folded.open = true;
    this.#at = at;
    markStep(this.root, `[data-at="${at}"]`);
  }

  readonly #seek: Act = (intent) => this.act({ ...intent, line: this.#line });

  readonly #showWords = whenChanged(
    ({
      heading,
      summary,
      skill,
      remark,
    }: Pick<Report, "heading" | "summary" | "skill" | "remark">) => {
      fill(
        this.#verdict,
        element("div", "heading", {}, heading),
        element("div", "", {}, ...withCards(summary)),
        skill && element("div", "skill", {}, skill),
      );
      fill(this.#remark, remark);
      flag(this.#remark, "absent", !remark);
    },
  );

  readonly #showHabits = whenChanged((habits: Lapses[]) => {
    const line = ({ label, price, steps }: Lapses) => {
      const moves = steps.map((at) =>
        stepButton({ at }, this.#seek, "lapse", stepName("Move", at + 1)),
      );
      return element(
        "details",
        "lapsed",
        {},
        element("summary", "", {}, howOften(label, steps.length)),
        price && element("div", "small-print", {}, price),
        element("div", "lapses", {}, ...moves),
      );
    };
    fill(this.#habits, ...habits.map(line));
  });

  readonly #showFindings = whenChanged((findings: Finding[]) => {
    const row = ({ at, title, nature, cost }: Finding) =>
      stepButton(
        { at },
        this.#seek,
        "finding",
        element("span", "pin", { "data-kind": nature }),
        element("span", "labels", {}, element("b", "", {}, title), element("small", "", {}, cost)),
      );
    const rest = findings.filter(({ key }) => !key);
    fill(this.#key, ...findings.filter(({ key }) => key).map(row));
    // Translators: how many more of a review's findings are folded away.
    const folded = trPlural("{count} less important", "{count} less important", rest.length);
    fill(this.#rest, element("summary", "", {}, folded), ...rest.map(row));
    flag(this.#rest, "absent", !rest.length);
  });
}
