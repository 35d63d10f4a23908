"""A study as text, and as a code for a link. docs/formats.md spells the text out.

No line break means anything, so the text can be wrapped on its way.
"""

import re
from collections.abc import Iterator
from hashlib import sha256

from ..klondike import Card, HelpUsed, IllegalMove, Move, Unreadable
from ..klondike.errors import quoted
from ..klondike.record import STUDY_HEADING, NewerFormat
from ..klondike.record_reader import read_record
from ..klondike.sketch import Cards
from ..packing import pack, unpack
from ..text import ENGLISH, afresh, in_language, tr, tr_plural, unstopped
from .own_words import note_as_shown, title_as_shown
from .setups import Setup
from .tree import Node, Study

VERSION = 1
LONGEST_TEXT = 1_000_000

_HEADING = re.compile(rf"{STUDY_HEADING}\s+(\d{{1,4}})\b")
_CODE = re.compile(r"(?:^\s*|\bstudy=)s(\d{1,4})_([\w-]*)", re.ASCII)
_TOKEN = re.compile(r"\{(?P<words>(?:[^\\{}]++|\\.)*+)\}|[(){}]|[^\s(){}]+", re.DOTALL)
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_LINE_WIDTH = 72
_CUT_SHORT = tr("This study is cut short. Copy the whole of it again.")


def write_study(study: Study) -> str:
    lines = [f"{STUDY_HEADING} {VERSION}", *_start(study), ""]
    for word in _moves(study, with_place=True):
        if lines[-1] and len(lines[-1]) + len(word) >= _LINE_WIDTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join([*filter(None, lines), "end", ""])


def code_of(study: Study) -> str:
    return f"s{VERSION}_{pack(write_study(study))}"


def identity_of(study: Study) -> str:
    """The same for the same cards, moves and notes, wherever the reader stands in them."""
    text = " ".join([*_start(study), *_moves(study, with_place=False)])
    return sha256(text.encode()).hexdigest()[:16]


def _start(study: Study) -> list[str]:
    if (setup := study.setup) is None:
        game = study.root.game
        game.help_used = HelpUsed()
        return [f"game {{{game.record}}}"]
    table = str(setup.memory).replace("\n", " / ").translate(_SUIT_LETTERS).replace("·", "-")
    lines = [f"position {{{table}}}"]
    lines += [f"hidden {{{_codes(setup.hidden)}}}"] * any(setup.hidden)
    return lines + [f"score {{{setup.score}}}"] * bool(setup.score)


def _moves(study: Study, with_place: bool) -> Iterator[str]:
    for node in study.root.walk():
        if not isinstance(node, Node):
            yield node
            continue
        if node.parent:
            yield str(node.move)
        for name, words in (("title", node.title), ("note", node.note), ("lit", _codes(node.lit))):
            if words:
                yield name + " {" + re.sub(r"([\\{}])", r"\\\1", in_language(words, ENGLISH)) + "}"
        if with_place and node is study.at and node.parent:
            yield "here"
        if with_place and node is study.reviewed:
            yield "reviewed"


def _codes(cards: Cards) -> str:
    return " ".join(card.code if card else "??" for card in cards)


def is_study(text: str) -> bool:
    """Whether the text holds the beginning of a study, or of its code."""
    return bool(_HEADING.search(text, 0, LONGEST_TEXT) or _CODE.search(text, 0, LONGEST_TEXT))


def read_study(text: str) -> Study:
    """From its text, its code or its link, replayed through the rules. Raises `Unreadable`."""
    if len(text) > LONGEST_TEXT:
        raise Unreadable(
            tr_plural(
                "This is too long for a study: over {count} character.",
                "This is too long for a study: over {count} characters.",
                LONGEST_TEXT,
            )
        )
    if not _HEADING.search(text) and (code := _CODE.search(text)):
        _require_known(code[1])
        if not (text := unpack(code[2], 4 * LONGEST_TEXT) or ""):
            raise Unreadable(tr("This study's link is cut short or damaged. Copy all of it again."))
    if not (heading := _HEADING.search(text)):
        raise Unreadable(
            tr(
                "{text} is not a study, which begins {heading}.",
                text=quoted(text),
                heading=STUDY_HEADING,
            )
        )
    _require_known(heading[1])
    is_quoted = ">" in text[: heading.start()].rpartition("\n")[2]
    text = text[heading.end() :]
    try:
        return _read(_TOKEN.finditer(re.sub(r"(?m)^[> ]+", "", text) if is_quoted else text))
    except StopIteration:
        raise Unreadable(afresh(_CUT_SHORT)) from None
    except NewerFormat:
        raise
    except ValueError as error:
        raise Unreadable(tr("This study is damaged: {cause}.", cause=unstopped(error))) from None


def _require_known(version: str) -> None:
    if int(version) > VERSION:
        raise NewerFormat(tr("This study comes from a newer release. Upgrade porch-widget first."))


def _read(tokens: Iterator[re.Match[str]]) -> Study:
    def words() -> str:
        if (token := next(tokens))[0] == "{":
            raise StopIteration
        if token["words"] is None:
            raise Unreadable(tr("{text} should be in braces", text=quoted(token[0])))
        return " ".join(re.sub(r"\\(.)", r"\1", token["words"], flags=re.DOTALL).split())

    start = {}
    while (word := next(tokens)[0]) in ("game", "position", "hidden", "score"):
        start[word] = words()
    if not {"game", "position"} & start.keys():
        next(tokens)  # A last word that means nothing was cut in two.
        raise Unreadable(tr("it starts from no game and no position"))
    study = _begun(start)
    node, forks = study.root, list[Node]()
    while word != "end":
        if word == "(" and node.parent:
            forks.append(node)
            node = node.parent
        elif word == ")" and forks:
            node = forks.pop()
        elif word == "title":
            study.annotate(node, title=title_as_shown(words()))
        elif word == "note":
            study.annotate(node, note_as_shown(node, words()))
        elif word == "lit":
            study.annotate(node, lit=map(Card, words().split()))
        elif word == "here":
            study.at = node
        elif word == "reviewed":
            study.reviewed = node
        else:
            node = _played(study, node, word, tokens)
        word = next(tokens)[0]
    if forks:
        raise Unreadable(tr("a variation's bracket is not closed"))
    return study


def _played(study: Study, node: Node, word: str, rest: Iterator[re.Match[str]]) -> Node:
    try:
        return study.play(node, Move(word), apart=True)
    except IllegalMove as error:
        next(rest)  # A last word that is no move was cut in two.
        raise Unreadable(
            tr(
                "move {number} cannot be played. {reason}",
                number=str(node.depth + 1),
                reason=str(error),
            )
        ) from None


def _begun(start: dict[str, str]) -> Study:
    if "game" in start:
        return Study(read_record(start["game"]).after(0))
    from ..formats.positions import read_position

    memory = read_position(start["position"])
    hidden = tuple(None if word == "??" else Card(word) for word in start.get("hidden", "").split())
    named = list(filter(None, hidden))
    if len(hidden) not in (0, len(memory.unseen)) or len({*named} & {*memory.unseen}) < len(named):
        raise Unreadable(tr("its hidden cards are not those that its position lacks"))
    if not re.fullmatch("[0-9]{1,9}", score := start.get("score", "0")):
        raise Unreadable(tr("its score cannot be {value}", value=quoted(score)))
    return Study(Setup(memory, hidden or Setup.of(memory).hidden, int(score) or None))
