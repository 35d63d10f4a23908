"""The one verdict on a move. The table, puzzles, Retry and the review all ask for it here."""

from dataclasses import dataclass, field, replace
from typing import Literal

from ...klondike import Card, Game, IllegalMove, Memory, Move
from ...klondike.moves import begins
from ...solver.steps import Steps, run_to_end
from ...text import capitalised, sentences, stated, tr
from ..coaching.chances import most_guesses
from ..coaching.choice import Decision, choice_steps
from ..coaching.effects import effect
from ..coaching.partings import parting_steps
from ..coaching.weighing import line_prospect_steps, trial_of_steps
from ..coaching.wording import label, outlook
from ..deductions import Deductions
from ..drawbacks import beyond_the_hint, drawback, playable_card_covered
from ..habits import Theme
from ..mistakes import spot_mistake
from ..prospects import Prospect, noticeable_gap
from ..purposes import purpose
from ..terms import can_be_undone
from .odds import Odds, coach_plays_steps, compare_steps

Outcome = Literal["right", "playable", "wrong"]
Plan = tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Judgement:
    """How good a move is. It prints as its `text`.

    Attributes:
        outcome, accepted, text: "right" if it is the best or as good, and so accepted; "wrong" if
            it is clearly worse; "playable" if it loses little, but breaks a habit or gains nothing.
        chance, best, best_chance: The chance of winning after it; the best move, and the chance
            after that. They are None for a puzzle's own two moves, and `best` if no move helps.
        dollars, best_dollars: Under Vegas, the scores to expect; else None.
        breaks, cards: The theme of the habit that it breaks, or None; and the cards to point at.
    """

    outcome: Outcome
    text: str
    odds: Odds | None = field(default=None, repr=False)
    best_plan: Plan = ()
    breaks: Theme | None = None
    cards: tuple[Card, ...] = ()
    fault: str = field(default="", repr=False)
    """The part of the text that says what is wrong, in cards."""
    brief: str = field(default="", repr=False)
    """The text without the chance of winning, if it gives one that a new card may have outdated."""

    @property
    def accepted(self) -> bool:
        return self.outcome == "right"

    @property
    def best(self) -> Move | None:
        return self.best_plan[0] if self.best_plan else None

    @property
    def chance(self) -> float | None:
        return self.odds.own.chance if self.odds else None

    @property
    def best_chance(self) -> float | None:
        return self.odds.rival.chance if self.odds else None

    @property
    def dollars(self) -> float | None:
        return self.odds.own.dollars if self.odds else None

    @property
    def best_dollars(self) -> float | None:
        return self.odds.rival.dollars if self.odds else None

    def __str__(self) -> str:
        return self.text


def judge(game: Game | Memory, move: Move | str, guesses: int | None = None) -> Judgement:
    """Any legal move beside the coach's, from nothing but what the player has seen.

    Args:
        game: A `Game` as it stands before the move, or its memory.
        move: An illegal one raises `IllegalMove`.
        guesses: As for `coach`.
    """
    return run_to_end(judge_steps(game.memory if isinstance(game, Game) else game, move, guesses))


def judge_steps(memory: Memory, move: Move | str, guesses: int | None = None) -> Steps[Judgement]:
    """`judge`, in steps."""
    most, move = most_guesses(memory, guesses), Move(move)
    if refusal := memory.view.why_illegal(move):
        raise IllegalMove(refusal)
    return plan_judgement_steps(memory, (move,), most)


def plan_judgement_steps(memory: Memory, plan: Plan, guesses: int) -> Steps[Judgement]:
    """Of a legal move, or of a plan in the coach's list."""
    decision = yield from choice_steps(memory, guesses)
    best = tuple(decision.moves if decision.plans else decision.moves[:1])
    odds = yield from _odds_steps(memory, plan, decision, guesses)
    if not best:
        text = tr(
            "{move}: I see no move that helps now, and this one does not.",
            move=_named(memory, plan),
        )
        return Judgement("playable", text, odds)
    if begins(best, plan):
        if len(plan) == len(best):
            words = sentences(_what_it_does(memory, plan, decision), tr("No move is better."))
        else:
            # Translators: "Turn the stock: that starts the best plan, 7♥ onto 8♠, 2 turns on."
            words = tr(
                "{move}: that starts the best plan, {plan}.",
                move=_named(memory, plan),
                plan=_in_words(memory, best),
            )
        text = sentences(words, outlook(odds.own))
        return Judgement("right", text, odds, best, brief=words)
    found = yield from ruling_steps(memory, plan, best, odds, _what_it_does(memory, plan, decision))
    if found.accepted:
        return found
    # A habit's own words have already said what its move is for.
    is_told = found.breaks and best[0].card in found.cards
    aim = None if is_told or len(best) > 1 else purpose(memory, best[0])
    better = tr("Better: {move}.", move=_in_words(memory, best))
    return replace(found, text=sentences(found.text, better, aim))


def beside_steps(memory: Memory, move: Move, better: Move, guesses: int) -> Steps[Judgement]:
    """Beside a move that is already known to be good. The words do not give that one away."""
    odds = yield from compare_steps(memory, move, better, guesses)
    found = yield from ruling_steps(memory, (move,), (better,), odds)
    if found.accepted or not (yield from coach_plays_steps(memory, move)):
        return found
    text = sentences(_what_it_does(memory, (move,)), tr("The coach would play it too."))
    return Judgement("right", text, odds._replace(gap=0.0), (move,))


def ruling_steps(
    memory: Memory, plan: Plan, best: Plan, odds: Odds, what_it_does: str | None = None
) -> Steps[Judgement]:
    """The verdict that these odds come to. Only for a move that is as good is `best` named."""
    move, rules = plan[0], memory.view.rules
    opening = what_it_does or _what_it_does(memory, plan)
    mistake = spot_mistake(memory, move, beside=best[0]) if len(plan) == 1 else None
    found = Judgement("right", "", odds, best)
    if mistake and odds.gap >= 0:
        found = replace(found, breaks=mistake.kind, cards=mistake.cards, fault=mistake.fault)
    if odds.gap > 0:
        if not mistake:
            found = yield from _with_the_difference_steps(memory, plan, found, opening)
        elif buries := playable_card_covered(memory, move):
            found = replace(found, fault=sentences(found.fault, buries))
        return replace(found, outcome="wrong", text=sentences(found.fault, _loss(odds)))
    if mistake and not odds.gap:
        habit = mistake.kind.habit
        harm = (
            tr("It costs only a move.")
            if habit.costs_only_moves
            else tr("This once it costs little.")
        )
        text = sentences(mistake.fault, harm, habit.price(rules))
        return replace(found, outcome="playable", text=text)
    if not odds.gap and is_aimless(memory, move):
        fault = tr("{move}: that frees no card.", move=_named(memory, plan))
        text = sentences(fault, tr("It loses little, but gains nothing."))
        return replace(found, outcome="playable", text=text, fault=fault)
    is_behind = odds.rival.worth_as_shown - odds.own.worth_as_shown >= noticeable_gap(rules)
    return replace(found, text=sentences(opening, _level_with(memory, best, is_behind)))


def _loss(odds: Odds) -> str:
    places = {"best": odds.rival, "own": odds.own}
    if odds.own.dollars is None:
        return tr(
            "Compared with the best move, this one cuts the chances from {best} to {own}.", **places
        )
    return tr(
        "Compared with the best move, this one cuts the score to expect from {best} to {own}.",
        **places,
    )


def _level_with(memory: Memory, best: Plan, is_behind: bool) -> str:
    if best[-1].card is None:
        if is_behind:
            return tr("It is too close to call against turning the stock.")
        return tr("On the cards seen, it is as good as turning the stock.")
    other = _in_words(memory, best)
    if is_behind:
        # Translators: "It" is the player's move, and the place names another: "7♥ onto 8♠".
        return tr("It is too close to call against {move}.", move=other)
    return tr("On the cards seen, it is as good as {move}.", move=other)


def is_aimless(memory: Memory, move: Move) -> bool:
    """Whether a card comes back from home with nothing to do."""
    return move.card is not None and memory.view.is_home(move.card) and not purpose(memory, move)


def _odds_steps(memory: Memory, plan: Plan, decision: Decision, guesses: int) -> Steps[Odds]:
    best = tuple(decision.moves)
    # The best move can still be played afterwards, whatever the playouts make of it.
    costs_nothing = len(plan) == 1 and can_be_undone(memory.view, plan[0])
    is_best = begins(best, plan)
    if best and not decision.plans:
        rival = yield from line_prospect_steps(memory, best, guesses)
        if costs_nothing or is_best:
            return Odds(rival, rival)
        ours = yield from trial_of_steps(memory, plan, decision, guesses)
        return _beside_a_line(memory, min(rival, ours.prospect, key=_worth), rival)
    theirs = yield from trial_of_steps(memory, best or plan, decision, guesses)
    if costs_nothing or is_best or not best:
        return Odds(theirs.prospect, theirs.prospect)
    odds = Odds.of(memory, (yield from trial_of_steps(memory, plan, decision, guesses)), theirs)
    return odds if odds.own.worth < odds.rival.worth else Odds(odds.rival, odds.rival)


def _beside_a_line(memory: Memory, own: Prospect, line: Prospect) -> Odds:
    """A line that a search found has no playouts to pair with, so only a wide gap is believed."""
    gap = line.worth_as_shown - own.worth_as_shown
    return Odds(own, line, gap if gap >= 3 * noticeable_gap(memory.view.rules) else 0.0)


def _worth(prospect: Prospect) -> float:
    return prospect.worth


def _with_the_difference_steps(
    memory: Memory, plan: Plan, found: Judgement, opening: str
) -> Steps[Judgement]:
    """For a move that breaks no habit: what it plainly gives up, and what then gets stuck."""
    assert found.odds and found.best
    move, trials = plan[0], found.odds.trials
    parting = (yield from parting_steps(memory, trials[1], trials[0])) if trials else None
    is_plain = len(plan) == 1 and not (parting and Deductions.of(memory).leads_to_uncovering(move))
    fault = drawback(memory, move, found.best) if is_plain else opening
    harm = parting and (parting.harm if is_plain else parting.objection)
    stuck = parting.card if parting and parting.place != "unseen" else None
    cards = tuple(dict.fromkeys(filter(None, (plan[-1].card, stuck))))
    excuse = beyond_the_hint(memory, move) if len(plan) == 1 else None
    return replace(found, fault=sentences(fault, harm, excuse), cards=cards)


def _what_it_does(memory: Memory, plan: Plan, decision: Decision | None = None) -> str:
    name = stated(_in_words(memory, plan))
    if len(plan) == 1 and (aim := purpose(memory, plan[0])):
        return sentences(name, aim)
    weighed = (one for one in (decision.plans if decision else ()) if one.moves == plan)
    return sentences(name, next((effect(memory, one, []) for one in weighed), None))


def _named(memory: Memory, plan: Plan) -> str:
    return capitalised(_in_words(memory, plan))


def _in_words(memory: Memory, plan: Plan) -> str:
    return label(Deductions.of(memory).position, plan)
