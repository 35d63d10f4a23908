/** The plaque on the felt when a game is won or stuck. It never takes the keys from the table. */

import { element, fill, whenChanged } from "../../dom";
import { type Act, actionRow } from "../bench/words";
import type { Banner } from "../messages";

export class EndBanner {
  readonly root = element("div", "banner");

  constructor(private readonly act: Act) {}

  readonly show = whenChanged((banner: Banner | null) => {
    this.root.dataset.kind = banner?.kind ?? "none";
    if (!banner) return fill(this.root);
    fill(
      this.root,
      element("div", "heading", {}, banner.title),
      element("div", "text", {}, banner.text),
      actionRow(banner.actions, this.act),
    );
  });
}
