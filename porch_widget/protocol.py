"""What passes between Python and a table's page, typed once for both.

`python -m scripts.write_protocol` makes js/table/messages.ts of this file. mypy then holds Python
to it, tsc holds the page to it, and a test fails if the two files differ.
"""

from collections.abc import Sequence
from typing import Generic, Literal, NotRequired, TypedDict, TypeVar

Code = str
"""A card's rank and suit: "7H", "TD"."""
Pile = list[Code | None]
"""Deepest card first. A card that the player cannot read is null."""
PackedPile = str
"""Two letters a card: "--" for a hidden one, and small letters for one that is only revealed."""
Value = str | int | bool | None
Tone = Literal["plain", "help", "refusal", "thinking", "good", "warning"]

# From the page

# fmt: off
Request = Literal[
    "hello", "time", "storage", "front-end", "page-closed", "back",
    "move", "turn", "nowhere", "undo", "redo", "again", "end-try", "read-seen", "switch-seen",
    "hint", "coach", "follow", "peek", "peek-line", "peek-back", "safe-home",
    "sum-up", "review-moment", "share", "day", "daily-puzzle", "welcome",
    "plan", "why-not", "judge-last", "take-back", "switch-coach-me", "winning-line",
    "new", "today", "back-to-waiting", "back-to-last", "setting", "record", "load",
    "games", "resume-game", "review-game", "replay-game", "copied-game", "delete-game",
    "undelete-game", "latest-game", "review-pasted",
    "statistics", "export", "import", "reset", "undo-reset",
    "progress", "retry-example", "practise", "puzzles", "choose", "answer", "compare", "next",
    "review", "review-last", "retry", "explain", "play-on", "face-down",
    "study", "set-up", "open-study", "delete-study", "undelete-study",
    "look", "explore", "promote", "delete", "name", "unname", "correct", "fill",
    "study-note", "annotate", "entitle", "study-text", "study-cell",
]
"""What Python deals with."""
# fmt: on
PageAct = Literal["dialog", "reload", "stop-following", "seek", "step", "note", "play", "variation"]
"""What the page deals with by itself."""

Rows = dict[str, str]
Fault = Literal["blocked", "full", "newer"]


class StorageReply(TypedDict):
    """The browser's first words to the store, an answer to a request, or a part of a long one."""

    type: Literal["opening", "part", "answer"]
    ticket: NotRequired[int]
    rows: NotRequired[Rows]
    count: NotRequired[int]
    own: NotRequired[Rows]
    old: NotRequired[Rows]
    marks: NotRequired[Rows]
    fault: NotRequired[Fault]


class Details(TypedDict, total=False):
    """All that a message may say beside its type. Python trusts none of it."""

    card: Code
    to: int
    onward: bool
    name: str
    value: Value
    deal: int
    grade: Value
    draw: Value
    theme: Value
    level: Value
    mistakes: bool
    example: int
    id: str
    limit: int
    text: str
    part: int
    more: bool
    line: int
    """With `at`, a place in a study: the node at the end of a line, and a step along it."""
    at: int
    by: int
    silently: bool
    index: int
    body: StorageReply


class Intent(Details):
    """What the player meant."""

    type: Request | PageAct


class Stamp(TypedDict):
    """How things stood when the player acted, which holds however late the message arrives."""

    revision: int
    seconds: float
    date: str
    languages: NotRequired[str]
    """Those that the page wishes for, the best first, with commas between them."""


class Envelope(Intent, Stamp):
    sender: str
    number: int
    after: int
    """The sender's previous message, if that was unanswered: this one must not overtake it."""
    awaiting: NotRequired[int]
    """A message whose reply has not come."""


# From Python: a snapshot


class Board(TypedDict):
    piles: list[Pile]
    fan: int
    """How many waste cards are fanned."""
    canTurn: bool
    revealed: NotRequired[list[Code]]
    """Cards that lie face down but are shown all the same, as in a replay."""


class Landing(TypedDict):
    """Where a card may go, named by what it would land on, so that it holds after further moves."""

    on: list[str]
    """Top cards of columns; "gap" stands for an empty one."""
    home: tuple[int, int]
    """Its foundation, and how many cards must be there first."""
    best: NotRequired[int]
    """The best column, where there is a choice."""


class Action(TypedDict):
    label: str
    intent: Intent
    dim: NotRequired[bool]
    """Looks unavailable, but is still sent: moves on their way may have made it available."""


class OddsRow(TypedDict):
    """A plan in words, and what it can expect."""

    label: str
    figure: str
    share: float
    """The length of its bar, from 0 to 1."""
    intent: Intent
    current: bool
    """Whether it is the plan that the note and the cards are showing."""


class Odds(TypedDict):
    title: str
    rows: list[OddsRow]


class Aside(TypedDict):
    title: str
    text: str


class Note(TypedDict):
    tone: Tone
    title: str
    text: str
    cards: list[Code]
    places: list[int]
    """The piles to light."""
    odds: Odds | None
    actions: Sequence[Action]
    asides: NotRequired[list[Aside]]
    """More words, which a study's page adds for the position that it is on."""


class Comparison(TypedDict):
    label: str
    words: str
    intent: NotRequired[Intent]


class Banner(TypedDict):
    kind: Literal["won", "stuck"]
    title: str
    text: str
    actions: list[Action]
    comparisons: NotRequired[list[Comparison]]
    isSummedUp: NotRequired[bool]
    """False until a page has asked for the comparisons to be worked out."""


class Seen(TypedDict):
    """The strip of seen cards. The lists of numbers are places in `cards`."""

    cards: Pile
    """The waste from its bottom card, then the stock from its next."""
    waste: int
    """How many of them are the waste."""
    draw: int
    thisPass: list[int]
    """In reach before the waste is turned over."""
    nextPass: list[int]
    gained: list[int]
    """What playing the waste's top card would bring into reach, if it has a move."""
    lost: list[int]
    words: str
    """All of that, for a screen reader."""


class Look(TypedDict):
    oneTap: bool
    leftHanded: bool
    reducedMotion: bool
    deck: str
    back: str
    felt: str
    largeCards: bool
    sound: bool
    height: int | None


class Clock(TypedDict):
    seconds: float
    running: bool
    shown: bool


class Menu(TypedDict):
    settings: dict[str, Value]
    languages: dict[str, str]
    """By code, each as its speakers write it."""
    actions: list[Action]
    """Games and help on offer at this table."""
    remark: str
    """Why the settings and the game under way differ, if they do."""
    analysing: tuple[int, int] | None
    """How many games have been analysed, out of how many, while that goes on."""
    hostPage: str | None
    """The page that the host wants open, as the dashboard does on its My games tab."""


class SavedLine(TypedDict):
    """The saved game on the table, and how many changes it has had."""

    id: str
    changes: int


class Question(TypedDict):
    """About a card that has turned up, and that only the player can see."""

    text: str
    pile: int


class Frame(TypedDict):
    """One node of a tree. Piles, facts and `canTurn` are there only if its move changed them."""

    id: int
    parent: int
    label: str
    said: str
    piles: dict[int, PackedPile]
    facts: NotRequired[list[str]]
    canTurn: NotRequired[bool]
    asks: NotRequired[Question]


class Goal(TypedDict):
    """The place that Python knows of, and how often it has sent the page to one."""

    count: int
    at: int
    line: int


class Side(TypedDict):
    title: str
    line: int
    opening: Note
    """Its own note for the start."""


class Timeline(TypedDict):
    """Boards that the page steps through by itself."""

    id: int
    version: int
    """Changes whenever the frames do."""
    title: str
    unit: str
    """What a step is called: "Move" or "Card"."""
    goal: Goal
    frames: list[Frame]
    """As they are read: a move, the lines that branch off in its place, and then the next."""
    notes: dict[int, Note]
    """By a frame's `id`."""
    faceDown: bool | None
    """Null where the face-down cards may not be shown."""
    sides: NotRequired[list[Side]]
    """Two lines to stand side by side."""


class Reading(TypedDict):
    """What the coach and the judge make of one position, as far as they have got."""

    node: int
    chance: str
    """What stands in for the plans while there are none."""
    odds: Odds | None
    advice: Note | None
    verdict: Note | None
    """On the move that led here."""
    isWhole: bool


class StudyPart(TypedDict):
    advising: bool | None
    """Null where the coach is not allowed."""
    listens: bool
    """Whether Python wants to hear of each place at which the page comes to rest."""
    reading: Reading | None
    unknown: list[Code]
    """The cards whose places nobody has told."""
    offers: list[Action]


class Finding(TypedDict):
    at: int
    title: str
    nature: Literal["mistake", "bad luck", "unsettled", "good move", "good luck"]
    cost: str
    key: bool
    """Whether it is one of the moments that mattered most."""
    piles: NotRequired[list[PackedPile]]
    """For bad luck, the piles with the card that did the harm revealed."""


class Lapses(TypedDict):
    """The moves that broke one habit, and did no clear harm."""

    label: str
    price: str
    steps: list[int]


class Report(TypedDict):
    line: int
    """The node at the end of the line that is reviewed."""
    heading: str
    summary: str
    skill: str
    """How well the game was played, luck left out."""
    remark: str
    progress: float
    measure: str
    """What the chart shows."""
    heights: list[float | None]
    """From 0 to 1, after each number of moves; null until it is worked out."""
    figures: list[str]
    """The same, as they are read out."""
    findings: list[Finding]
    """Each has a mark in the chart."""
    habits: list[Lapses]


class Picker(TypedDict):
    theme: str | None
    draw: int | None
    level: str | None
    themes: list[tuple[str, str]]
    """Each label, and its theme."""
    counts: Sequence[tuple[str, int, str, int]]
    """How many puzzles there are of each theme, draw and level."""
    record: str
    """The player's rating and results, in words."""


class Verdict(TypedDict):
    title: str
    tone: Tone
    html: str


class Quiz(TypedDict):
    """A lesson's question. Its markup is escaped text, and formulas."""

    html: str
    choices: list[tuple[str, bool | None]]
    """The markup of each, and once it is tried whether it was right. A number has none."""
    verdict: Verdict | None
    canShow: bool


class ScenePart(TypedDict):
    """What the scene on top says of itself."""

    dealing: str
    """Changes when other cards are laid out."""
    board: Board
    facts: list[str]
    buttons: list[Action]
    keys: dict[str, Intent]
    note: NotRequired[Note | None]
    leadIn: NotRequired[list[Board]]
    """Boards to pass through on the way to `board`, when a game finishes by itself."""
    landings: NotRequired[dict[Code, Landing] | None]
    """Absent where the cards cannot be moved."""
    seen: NotRequired[Seen | None]
    banner: NotRequired[Banner | None]
    clock: NotRequired[Clock]
    menu: NotRequired[Menu]
    line: NotRequired[SavedLine | None]
    timeline: NotRequired[Timeline]
    study: NotRequired[StudyPart]
    report: NotRequired[Report]
    trial: NotRequired[bool]
    """Whether one move is being asked for, as in a puzzle."""
    showsStock: NotRequired[bool]
    picker: NotRequired[Picker]
    quiz: NotRequired[Quiz]


class HostPart(TypedDict):
    """What holds for every scene of a widget."""

    served: bool
    """Whether the page is served, so that there is no cell to run again."""
    browserStore: bool
    """Whether games are saved in this browser."""
    done: NotRequired[bool]
    """Whether this is one of the lessons' exercises, and the player has done it."""


class Said(TypedDict):
    """What last happened, for a screen reader."""

    count: int
    text: str


class Snapshot(ScenePart, HostPart):
    received: int
    """Counts messages, so that even a repeated one changes the snapshot and gets it in answer."""
    revision: int
    answered: dict[str, int]
    """For each view, the number of its last message that Python has dealt with."""
    said: Said
    look: Look
    unsaved: str | None
    """Why nothing is being saved, for as long as that is so."""


# From Python: answers to a dialog's questions

Answer = TypeVar("Answer")


class Done(TypedDict, Generic[Answer]):
    done: Literal[True]
    value: Answer


class Refused(TypedDict):
    done: Literal[False]
    value: str


class ListedGame(TypedDict):
    id: str
    name: str
    title: str
    facts: list[str]
    status: Literal["playing", "stuck", "won", "lost"]
    played: float
    """Seconds since 1970."""
    showing: bool
    record: str | None
    """Null for a result that was saved before games were kept."""
    mayReview: bool


class ListedStudy(TypedDict):
    name: str
    title: str
    facts: list[str]
    played: float


class Annotation(TypedDict):
    """A move's note, as it is to be edited."""

    at: int
    line: int
    heading: str
    text: str
    cards: list[Code]
    """Those that can be lit."""
    lit: list[Code]


class StudyText(TypedDict):
    text: str
    code: str


class StudyCell(TypedDict):
    source: str
    words: str
    """What it makes."""


class Sharing(TypedDict):
    words: str
    code: str
    isAnswer: bool
    """Whether it goes back to the friend who set the deal."""
    daily: str | None
    """Lines for a chat, if this is a day's deal."""


class GameList(TypedDict):
    underWay: list[ListedGame]
    studies: list[ListedStudy]
    finished: list[ListedGame]
    more: bool
    remark: str


class LatestGame(TypedDict):
    game: ListedGame | None
    words: str


class Outline(TypedDict):
    won: bool
    moves: int
    home: int


class BestTry(Outline):
    seconds: float
    tries: int
    first: float
    """When the earliest try was last played, in seconds since 1970."""


class Figures(TypedDict):
    played: int
    won: int
    streak: int
    best_streak: int
    fewest_moves: int | None
    best_seconds: float | None
    best_score: dict[str, int | None]
    vegas_balance: int | None
    """The scores of all games under Vegas, added up; null with no such game."""
    recent: list[Outline]


class Statistics(TypedDict):
    draws: dict[str, Figures]
    daily: dict[str, BestTry]
    can_undo_reset: NotRequired[bool]
    remark: NotRequired[str]


class HabitRow(TypedDict):
    theme: str
    label: str
    cost: str
    facts: str
    bar: list[float]
    """The interval's low end, the cost and the high end, as shares of the bar's width."""
    examples: list[str]


class TrendChart(TypedDict):
    title: str
    figure: str
    text: str
    path: str
    """An SVG path in a square of 100; empty with too few games."""
    edges: list[str]
    """The labels of the top, bottom, left and right."""


class Section(TypedDict):
    """My progress, for one draw."""

    draw: int
    headline: str
    advice: str
    theme: str | None
    """What to practise."""
    lesson: tuple[str, str] | None
    """The name and the title of the lesson that teaches it."""
    left_out: str
    """Which games the habits were not judged on, if any."""
    basis: str
    habits: list[HabitRow]
    charts: list[TrendChart]


class Progress(TypedDict):
    draw: int
    sections: list[Section]
    finishedAny: bool
    """Whether there is a game in which to look for mistakes."""
    lessons: list[tuple[str, int, int | None]]
    """Each title, with the exercises done and, if it is known, how many there are."""
    remark: str


# From Python: messages


class StorageRequest(TypedDict):
    ticket: int
    changes: dict[str, str | None]
    """Made after the reading: all of them or none. Null removes a row."""
    prefixes: Sequence[str]
    newest: int


class Reply(TypedDict):
    type: Literal["reply"]
    sender: str
    number: int
    data: object


class StorageCall(TypedDict):
    type: Literal["storage"]
    body: StorageRequest


class Source(TypedDict):
    type: Literal["front-end"]
    script: str
    styles: str


FromPython = Reply | StorageCall | Source
