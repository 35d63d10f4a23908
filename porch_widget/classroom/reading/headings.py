"""What a column's heading says about whether it holds the students' names."""

import re
from enum import IntEnum

from ..names import has_time

_FIRST = (
    r"(?:first|given|fore|christian) ?names?|vorname|prénom|nombre|nome|voornaam|förnamn|imię|имя"
    r"|fornavn|etunimi|ad[ıi]?|名"
)
_LAST = (
    r"(?:last|family|sur|second) ?names?|nachname|familienname|nom de famille|apellidos?"
    r"|cognome|sobrenome|achternaam|efternamn|nazwisko|фамилия|e[ft]ternavn|sukunimi|soyad[ıi]?|姓"
)
_WHOLE = r"names?|nom|naam|navn|namn|фио|όνομα|שם|الاسم|नाम|お?名前|氏名|姓名|이름|성명|who are you"
_PERSON = r"students?|pupil|player|learner|participant|schüler\w*|élève|alumn[oa]|who"
_FILLERS = (
    r"your|full|whole|real|what|is|s|please|enter|type|write|give|here|below|the|of|first|last"
    r"|required|middle|dein|ihr|votre|ton|tu|su|de|del|du|l|complet[oa]?|ваше|\d+"
)
_NAME = re.compile(rf"\b(?:{_FIRST}|{_LAST}|{_WHOLE}|nickname)\d*\b|名前|氏名|姓名|이름")
_ONLY_A_NAME = re.compile(
    rf"(?:(?:{_FILLERS}) )*(?:{_FIRST}|{_LAST}|{_WHOLE}|{_PERSON})\d*"
    rf"(?: (?:{_FILLERS}|{_FIRST}|{_LAST}|{_WHOLE}|{_PERSON}))*"
)
_NAME_FIELD = re.compile(rf"(?:(?:my|your|full|student) )?(?:{_WHOLE})|{_PERSON}")
_SHORT_FOR_A_PART = re.compile(r"^(first|last)$|\b(last|surname) initial\b")
_SOMEONE_ELSE = re.compile(
    r"\b(?:(?:teacher|tutor|partner|parent|friend)s?|(?:work|play|sit|pair)\w* (?:with|against))\b"
)
PARTNER = "partner"
_SEAT = re.compile(rf"\b{PARTNER}(?:['’]?s)?\b|(?<=[^\W\d] )\d\b|(?<=[^\W\d])(?<!name)\d\b")
_PHRASE_END = re.compile(r"\b(?:and|und|et|y|e|i|и)\b|[&+,/(.?:]")
# A quiz's export has a score and a feedback column for each question, under the same words.
_BESIDE_A_QUESTION = re.compile(r"\[(?:score|feedback)\]$|^(?:points|feedback|score) [-–] ")
_ORDER = re.compile(r"^name (?:one|two|three|an?|any|some|the|each|all|\d+|something)\b")
_NOT_A_STUDENT = re.compile(
    r"\b(?:id|number|no|e ?mail|user ?(?:name)?|file|class|form|teachers?|tutors?|school|group|team"
    r"|partners?|parents?|friends?|record|game|deal|comments?|mistakes?|strategy|cards?|habits?"
    r"|score|feedback|assignment|quiz|favou?rite|why|how|which|learn\w*)\b"
)
_RECORD = re.compile(r"record|game|hand|paste|time|partie|spiel|partida", re.IGNORECASE)


class Claim(IntEnum):
    """How strongly a heading says that its column holds the students' names."""

    AGAINST = 0
    SILENT = 1
    LIKELY = 2
    PLAIN = 3


def claim_of(heading: str) -> Claim:
    text = _spelled_out(heading)
    if _BESIDE_A_QUESTION.search(text) or _ORDER.search(text):
        return Claim.AGAINST
    phrases = [" ".join(re.findall(r"[^\s_'’*):\-]+", part)) for part in _PHRASE_END.split(text)]
    if _SOMEONE_ELSE.search(phrases[0]) and not _NAME.search(phrases[0]):
        return Claim.AGAINST
    if any(map(_ONLY_A_NAME.fullmatch, phrases)):
        return Claim.PLAIN
    if any(_NAME.search(phrase) and not _NOT_A_STUDENT.search(phrase) for phrase in phrases):
        return Claim.LIKELY
    return Claim.AGAINST if any(map(_NOT_A_STUDENT.search, phrases)) else Claim.SILENT


def is_name_field(label: str) -> bool:
    """Whether a label, as in "Name: Ada", says that a name follows."""
    return bool(_NAME_FIELD.fullmatch(label.lower()))


def seat_of(heading: str) -> tuple[str, str]:
    """Which student of a row a column is for, as "2" or PARTNER; and its heading less that."""
    text = heading[:200].lower()
    seat = _SEAT.search(text)
    if not seat:
        return "", heading
    return seat[0] if seat[0].isdigit() else PARTNER, _SEAT.sub("", text).strip() or "name"


def is_code(heading: str) -> bool:
    """Whether the heading asks for a student's number or user name."""
    return bool(re.search(rf"(?:{_PERSON})\W?s?\W*(?:id|number|no)\b|user|login", heading.lower()))


def is_part(heading: str) -> bool:
    """Whether the heading asks for only a first name, a middle name or a last."""
    text = _spelled_out(heading).replace("_", " ").replace("-", " ")
    if re.search(r"\bfull\b|complet", text) or re.search(r"\bfirst\b.*\b(last|surname)\b", text):
        return False
    kinds = (_FIRST, _LAST, "middle ?names?")
    return sum(bool(re.search(rf"\b(?:{kind})\b", text)) for kind in kinds) == 1


def are_headings(cells: list[str]) -> bool:
    """Whether a row is plainly one of headings, and not a student's."""
    if any(map(has_time, cells)):
        return False
    return any(claim_of(cell) >= Claim.LIKELY or _RECORD.search(cell) for cell in cells)


def ask_for_both(cells: list[str]) -> bool:
    """Whether a row of headings plainly asks for a name and for a game."""
    return Claim.PLAIN in map(claim_of, cells) and any(map(_RECORD.search, cells))


def _spelled_out(heading: str) -> str:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:200]).lower().strip()
    return _SHORT_FOR_A_PART.sub(r"\1\2 name", text)
