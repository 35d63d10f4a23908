/** A review's verdict and its findings: the most important first, and the rest folded away. */

import { element, fill, flag, whenChanged } from "../../dom";
import { type Act, withCards } from "../bench/words";
import type { Finding, Report } from "../messages";
import { markStep, stepButton } from "./steps";

export class Findings {
  readonly #verdict = element("div", "verdict");
  readonly #key = element("div");
  readonly #rest = element("details");
  readonly #remark = element("div", "small-print");
  readonly root = element(
    "div",
    "findings",
    { role: "group", "aria-label": "Findings", tabindex: 0 },
    this.#verdict,
    this.#key,
    this.#rest,
    this.#remark,
  );

  constructor(private readonly act: Act) {}

  show({ heading, summary, budget, progress, findings }: Report, at: number): void {
    const done = progress === 1;
    this.root.ariaBusy = `${!done}`;
    this.root.style.setProperty("--porch-share", `${100 * progress}%`);
    this.#showWords([
      heading,
      summary,
      done && !findings.length ? "No mistakes found." : "",
      budget,
    ]);
    this.#showFindings(findings);
    if (findings.find((finding) => finding.at === at)?.key === false) this.#rest.open = true;
    markStep(this.root, at);
  }

  readonly #showWords = whenChanged(([heading, summary, clean, budget]: string[]) => {
    fill(
      this.#verdict,
      element("div", "heading", {}, heading),
      element("div", "", {}, ...withCards(`${summary} ${clean}`)),
    );
    fill(this.#remark, budget);
  });

  readonly #showFindings = whenChanged((findings: Finding[]) => {
    const row = ({ at, title, nature, cost }: Finding) =>
      stepButton(
        at,
        this.act,
        "finding",
        element("span", "pin", { "data-kind": nature }),
        element("span", "labels", {}, element("b", "", {}, title), element("small", "", {}, cost)),
      );
    const rest = findings.filter(({ key }) => !key);
    fill(this.#key, ...findings.filter(({ key }) => key).map(row));
    fill(this.#rest, element("summary", "", {}, `${rest.length} less important`), ...rest.map(row));
    flag(this.#rest, "absent", !rest.length);
  });
}
