/** The waste and the stock spread out in their order, where a scene shows them. */

import { element, fill, whenChanged } from "../../dom";
import { trIn } from "../../words";
import { withCards } from "../bench/words";
import { pileAt } from "../board/piles";
import type { Board, Code, Pile } from "../messages";
import { STOCK, WASTE } from "../protocol";

const SIGNS: Record<string, string> = { T: "10", C: "♣", D: "♦", H: "♥", S: "♠" };

export class Spread {
  readonly root = element("div", "spread");

  /** It also shows unasked when a card that is revealed lies buried in one of the two piles. */
  show(board: Board, asked?: boolean, lit: Code[] = []): void {
    const [stock, waste] = [pileAt(board, STOCK), pileAt(board, WASTE)];
    const buried = [...stock, ...waste].some((card) => card && board.revealed?.includes(card));
    this.#draw(asked || buried ? [waste, [...stock].reverse(), board.fan, lit] : null);
  }

  readonly #draw = whenChanged((piles: [Pile, Pile, number, Code[]] | null) => {
    if (!piles) return fill(this.root);
    const [waste, stock, draw, lit] = piles;
    const turns = stock.flatMap((_, place) =>
      place % draw ? [] : [chips(stock.slice(place, place + draw), draw > 1, lit)],
    );
    const row = (name: string, parts: HTMLElement[]) => [
      element("small", "", {}, name),
      element("div", "", {}, ...(parts.length ? parts : [trIn("said of any pile", "empty")])),
    ];
    fill(
      this.root,
      ...row(trIn("pile", "Waste"), waste.length ? [chips(waste, false, lit)] : []),
      ...row(trIn("pile", "Stock"), turns),
    );
  });
}

/** In a `turn` of several cards, the last is the one that comes to the top of the waste. */
function chips(cards: Pile, turn: boolean, lit: Code[]): HTMLElement {
  const codes = cards.map((card) => card ?? "?").join(" ");
  const words = codes.replace(/[TCDHS]/g, (letter) => SIGNS[letter] ?? letter);
  const made = element("span", turn ? "turn" : "", {}, ...withCards(`${words} `));
  const known = cards.filter((card) => card !== null);
  known.forEach((card, place) => {
    made.children[place]?.classList.toggle("porch-lit", lit.includes(card));
  });
  return made;
}
