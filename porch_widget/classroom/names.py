"""Telling a student's name from what stands round it: times, bullets, quotes and chatter."""

import re
import unicodedata
from collections.abc import Container

_LONGEST_NAME = 80
_LONGEST_LABEL = 300
_MOST_WORDS = 6
# Control characters, and the marks that would reverse the text after a name.
_UNRULY = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = (
    rf"(?:\d{{1,4}}[-/.]\d\d?(?:[-/.]\d{{1,4}})?|\d\d? {_MONTH}(?: \d{{4}})?"
    rf"|{_MONTH} \d\d?(?:,? \d{{4}})?|today|yesterday"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:mon|tue|wed|thu|fri|sat)\b)"
)
_TIME = (
    r"\d\d?[:.]\d\d(?:[:.]\d\d(?:\.\d+)?)?(?!\.?\d)"
    # Other languages have their own "a.m.", which shows by the dash that ends a chat's stamp.
    r"(?: ?[ap]\.?m\b\.?|(?-i: [a-z. ]{1,8}\.(?= - |\])))?"
    r"(?:Z| ?(?:GMT|UTC)(?:[-+][\d:]+)?| ?[-+]\d\d:?\d\d\b)?"
)
_WHEN = rf"(?:{_DATE}(?:,? (?:at )?|T)){{0,2}}{_TIME}(?:,? {_DATE})?"
_AGO = r"(?:\d+|an?) (?:sec|min|hour|day|week|month)[a-z]* ago|just now"
_STAMP = re.compile(
    rf"\[{_WHEN}\]|\({_WHEN}\)|(?<![\w:./]){_WHEN}(?!\w)|\[{_DATE}\]|(?<=\S) [•·] {_DATE}$"
    rf"|\b\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}\b|\(?\b(?:{_AGO})\b\)?",
    re.IGNORECASE,
)
_DATED = re.compile(rf"(?=.*\d{{4}}){_DATE}[\d\W_]*(?:[ap]m)?", re.IGNORECASE)
# "To" is a surname too, so it is the last that counts.
_ADDRESSED = re.compile(
    r"^(?:From (.+?)(?: [Tt]o (?:(?!\b[Tt]o ).)+?)?"
    r"|(?:De|Da|Von|Van) (.+?) (?i:a|à|para|an|aan) .+?) ?:"
)
_QUOTED_MAIL = re.compile(
    r"^(?:On|Am|Le|El) .*\0[, ]*(?:schrieb ([^\0]+?)|([^\0]+?) (?:wrote|a écrit|escribió)) ?:"
)
_EMOJI_CODE = re.compile(r"(?<!\S):[a-z_+-]+:(?!\S)")
_NICK = re.compile(r"^<[@+]?([^<>=]+)> (?!:)")
_ADDRESS = re.compile(r"(?<=\S) <[^<>\s]+@[^<>\s]+>")
_BULLET = re.compile(
    r"^(?:[>•·◦▪‣●○■➢→\uf0b7,] ?|(?:[-–—*+~]|#{1,6}|\(?\d{1,3}[.)]|\[[ xX]?\])(?: |$))+"
)
_EMPHASIS = re.compile(r"\*\*|__|`+\w*$|`+|~~+|(?<!\w)[*_](?=\w)|(?<=[\w:.])[*_](?!\w)|\*$")
_TRAILING = " ,;|=>→–—-([{<"
_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»", "「": "」", "[": "]"}
_WHICH_GAME = re.compile(
    r"(?:['’]s)?(?:^|[-–—,( ]+)(?:game record|game|record|deal|attempt|try)(?: ?#?\d+)?\)?$",
    re.IGNORECASE,
)
_CHATTER = re.compile(
    r"^(?:hi|hello|hey|dear|okay|yes|sorry|done|finally)\b|[?!]$"
    r"|\b(?:here|this|it['’]s|i['’]m|games?|records?|homework|thanks?|bye|please|regards|cheers"
    r"|sincerely|wrote|again|attached|answers?|submission|solitaire|klondike)\b"
    # With a capital, each of these is somebody's name.
    r"|(?-i:\b(?:won|lost|ok|mine|my|is|the)\b|^(?:I|My|The|Won|Lost) [a-z]|^(?:Mine|OK|Ok)$)",
    re.IGNORECASE,
)


def tidy_name(text: str) -> str:
    """A name on one line, of a bounded length, in whatever script it was written."""
    return on_one_line(text, _LONGEST_NAME)


def on_one_line(text: str, longest: int) -> str:
    line = _on_one_line(text)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def told_apart(name: str, taken: Container[str]) -> str:
    """The name, or else with a number after it, as "Ada (2)". `taken` are in folded case."""
    shown, count = name, 1
    while shown.casefold() in taken:
        count += 1
        shown = f"{name} ({count})"
    return shown


def by_number(text: str) -> list[str]:
    """A key by which "week9" sorts before "week10"."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", text)]


def has_time(text: str) -> bool:
    return bool(_STAMP.search(_on_one_line(text[:_LONGEST_LABEL])))


def is_date(text: str) -> bool:
    return bool(_DATED.fullmatch(text))


def agree(name: str, other: str) -> bool:
    """Whether two names may be one student's, as "Ada" and "king_ada" may."""
    name, other = name.casefold(), other.casefold()
    return any(
        word in whole
        for part, whole in ((name, other), (other, name))
        for word in (part, *re.findall(r"[^\W\d_]{3,}", part))
    )


def is_surely(name: str, other: str) -> bool:
    """Whether one name is the other written shorter, as "ada l" is "Ada Lovelace"."""
    short, full = sorted(
        (_words_of(name), _words_of(other)), key=lambda w: (len(w), len("".join(w)))
    )
    for word in sorted(short, key=len, reverse=True):
        if not (same := [one for one in full if word in (one, one[:1])]):
            turns = (full[at:] + full[:at] for at in range(len(full)))
            return short in (["".join(words)] for words in turns)
        full.remove(same[0])
    return bool(short) or name == other


def _words_of(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.partition("@")[0].casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c)))


def parts_of(label: str) -> list[str]:
    """What stands before each colon and after the last, less times and decoration."""
    text = _on_one_line(label[-_LONGEST_LABEL:]).replace("：", ":")
    stamped = _STAMP.sub("\0", _EMOJI_CODE.sub("", text))
    # A time may come before the sender or after, and either way stands for no part of its own.
    text = _QUOTED_MAIL.sub(r"\1\2:", _BULLET.sub("", stamped)).lstrip("\0:-–— ")
    text = _on_one_line(re.sub(r"\0(?: ?:)?", ":", _EMPHASIS.sub("", text)))
    if "\0" in stamped:
        text = _NICK.sub(r"\1:", _ADDRESSED.sub(r"\1\2:", f"{text} "))
    return [_bare(part) for part in _unquoted(text).split(":")]


def name_in(part: str) -> str:
    """The name, if one of `parts_of` is that and not chatter such as "here is my game"."""
    name = _bare(_WHICH_GAME.sub("", part))
    if name != part and name.lower() in ("my", "first", "second", "third", "last", "best", "new"):
        return ""
    return "" if _CHATTER.search(name) or len(name.split()) > 2 * _MOST_WORDS else tidy_name(name)


def likeness(text: str) -> float:
    """How like a person's name this is, from 0 to 1."""
    words = [word for word in text.split() if any(map(str.isalpha, word))]
    if not words or len(words) > _MOST_WORDS or "@" in text or has_time(text):
        return 0
    if _CHATTER.search(text):
        return 0.1
    if any(map(str.isdigit, words[0])):
        return 0.3
    if not (words[0][0].islower() or words[-1][0].islower()):
        return 1
    return 0.6 if text.islower() and len(words) <= 3 else 0.2


def _on_one_line(text: str) -> str:
    return " ".join(_UNRULY.sub(" ", unicodedata.normalize("NFC", text)).split())


def _bare(part: str) -> str:
    before = None
    while part != before:
        before, part = part, _BULLET.sub("", _ADDRESS.sub("", part).strip())
        part = _unquoted(part if re.search("<.*>$", part) else part.rstrip(_TRAILING))
    return part if any(map(str.isalnum, part)) or not part.isascii() else ""


def _unquoted(text: str) -> str:
    """Less the quotation marks round all of it, or one that belongs to the record beside it."""
    for opener, closer in _QUOTES.items():
        opened = text.startswith(opener) and closer not in text[1:-1] and len(text) > 1
        if opened and (text.endswith(closer) or opener != "'"):
            return text[1:].removesuffix(closer).strip()
        lone = text.count(opener) % 2 if opener == closer else text.endswith(opener)
        if lone and text.endswith(opener) and (opener != "'" or not text[-2:-1].isalpha()):
            return text[:-1].strip()
        if text.startswith(closer) and opener != closer:
            return text[1:].strip()
    return text
