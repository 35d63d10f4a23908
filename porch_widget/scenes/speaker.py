"""Which language one widget speaks."""

from ..text.catalogue import catalogue_of
from ..text.languages import AUTO, ENGLISH, asked_language, best_language
from .messages import Message

_LONGEST_WISHES = 200


class Speaker:
    """The setting goes first, then the language in which the widget was made, then the page's."""

    def __init__(self) -> None:
        self.language = ENGLISH
        self._asked = asked_language()
        self._setting = AUTO
        self._wishes: list[str] = []
        self._tried = ENGLISH

    def hear(self, message: Message) -> None:
        if isinstance(wishes := message.get("languages"), str):
            self._wishes = wishes[:_LONGEST_WISHES].split(",")

    def follow(self, setting: str) -> None:
        """Raises `ConnectionError`, once, and stays as it was, if the language cannot be had."""
        if setting == AUTO and self._wishes[:1] == [self._setting]:
            del self._wishes[0]  # The page only wished for it because of the setting.
        self._setting = setting
        wanted = self._asked or best_language(self._wishes) if setting == AUTO else setting
        if (wanted := wanted or ENGLISH) != self._tried:
            self._tried = wanted
            self.language = catalogue_of(wanted).code
