/** The plaque on the felt when a game is won or stuck. It never takes the keys from the table. */

import { button, element, fill, whenChanged } from "../../dom";
import { type Act, actionRow, withCards } from "../bench/words";
import type { Banner, Comparison } from "../messages";

export class EndBanner {
  readonly root = element("div", "banner");
  readonly #comparisons = element("dl", "pairs comparisons");

  constructor(private readonly act: Act) {}

  /** Its comparisons come in one by one, which must not take a button from under a finger. */
  show(banner: Banner | null): void {
    this.#showFrame(banner && { ...banner, comparisons: [], isSummedUp: true });
    this.#showComparisons(banner?.comparisons ?? []);
  }

  readonly #showFrame = whenChanged((banner: Banner | null) => {
    this.root.dataset.kind = banner?.kind ?? "none";
    if (!banner) return fill(this.root);
    fill(
      this.root,
      element("div", "heading", {}, banner.title),
      element("div", "text", {}, banner.text),
      this.#comparisons,
      actionRow(banner.actions, this.act),
    );
  });

  readonly #showComparisons = whenChanged((rows: Comparison[]) => {
    const cells = rows.flatMap(({ label, words, intent }) => [
      element("dt", "", {}, label),
      element(
        "dd",
        "",
        {},
        ...(intent ? [button(words, () => this.act(intent))] : withCards(words)),
      ),
    ]);
    fill(this.#comparisons, ...cells);
  });
}
