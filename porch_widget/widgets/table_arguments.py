"""Checking the arguments that choose a `Table`'s game against each other."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..dealer.grades import GRADES
from ..klondike import Deal, Game, Rules
from ..klondike.record_reader import MOST_CHARACTERS, has_record, read_record
from ..klondike.rules import require_choice
from ..scenes.table_games import RULE_SETTINGS, Request
from ..storage import Settings, check_slot

GivenDeal = int | str | bytes | Path | Deal | Game


def request_for(
    deal: GivenDeal | None,
    game: Game | None,
    grade: str | None,
    overrides: dict[str, Any],
    save: bool | str,
    usual: Rules | None = None,
) -> Request:
    """A `deal` is played under the `usual` rules if there are any, or else those asked for."""
    require_choice("grade", grade, (None, *GRADES))
    if sum(choice is not None for choice in (deal, game, grade)) > 1:
        raise ValueError("Give a table only one of deal, game and grade.")
    if isinstance(deal, Game):
        deal, game = None, deal
    if game is not None and not isinstance(game, Game):
        raise TypeError("game must be a Game; read_game(text) makes one from a record.")
    slot = None
    if not isinstance(save, bool):
        check_slot(save)
        slot = save
    rules = Settings().changed(overrides).rules
    today = isinstance(deal, str) and deal.strip().lower() == "today"
    if today and rules != Rules():
        raise ValueError(f"Today's deal is Draw 1 with unlimited passes and no score, not {rules}.")
    if isinstance(deal, bytes | Path):
        from ..formats.text import whole_text

        deal = whole_text(deal, MOST_CHARACTERS)
    if isinstance(deal, str) and has_record(deal):
        game = read_record(deal)
    elif type(deal) is int:  # On the site the readers are a download.
        game = Game(Deal.numbered(deal), usual or rules)
    elif deal is not None and not today:
        from ..formats import read_deal

        game = Game(read_deal(deal), usual or rules)
    if game is not None:
        own = asdict(game.rules)
        if any(overrides[name] != own[name] for name in RULE_SETTINGS & overrides.keys()):
            raise ValueError(f"That game has its own rules, {game.rules}; they cannot be changed.")
        overrides = {**overrides, **own}
    return Request(overrides, game, today, grade, slot, save is not False)
