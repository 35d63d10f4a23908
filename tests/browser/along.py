"""A player who has real cards beside the screen, and tells the study board what turns up."""

from playwright.sync_api import expect

from porch_widget import coach, hint
from porch_widget.scenes.snapshot import board_of

_RANKS = {"A": "Ace", "T": "10", "J": "Jack", "Q": "Queen", "K": "King"}


def tap_in(scope, card):
    """Name a card on a keypad."""
    rank = _RANKS.get(card.code[0], card.code[0])
    keypad = scope.locator(".porch-keypad")
    keypad.get_by_role("button", name=rank, exact=True).tap()
    keypad.get_by_role("button", name=f"{rank} of {card.suit.name.lower()}", exact=True).tap()


def set_up(player, game):
    """Enter the seven cards of a new deal."""
    player.press_button("Menu", "Set up a position")
    player.choose("Draw", f"Draw {game.rules.draw}")
    for (card,) in game.view.face_up:
        tap_in(player.dialog, card)
    player.press_button("Play along")
    expect(player.dialog).to_have_count(0)
    return player.settled()


def play_along(player, real, moves, by_keys):
    """Follow the hint on the real cards, and hold the coach's words on the page to the table's."""
    for _ in range(moves):
        expect(player.note).to_contain_text(f"Coach: {coach(real).text}")
        move, unseen = hint(real.view).move, real.memory.unseen
        real.play(move)
        if by_keys:
            play_by_keys(player, move)
        else:
            player.play_by_drag(move)
        showing = (*(run[-1] for run in real.view.face_up if run), *reversed(real.view.waste))
        for card in (card for card in showing if card in unseen):
            if by_keys:
                player.keys(*card.code.lower())
            else:
                tap_in(player.root, card)
        assert player.settled().piles() == board_of(real.view)["piles"]


def play_by_keys(player, move):
    """Plain arrows step through a study, so the cursor is moved with Shift."""
    if move.is_turn:
        player.keys("d")
    else:
        player.go_to_card(move.card.code, "Shift+")
        player.keys(*(["f"] if move.is_home else ["Enter", str(move.column)]))
    player.settled()
