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

    def prepare_for(self, setting: str) -> None:
        """Raises `ConnectionError` if the language of that setting cannot be had."""
        catalogue_of(self._wanted(setting))

    def follow(self, setting: str) -> None:
        """Raises `ConnectionError`, once, and stays as it was, if the language cannot be had."""
        wanted = self._wanted(setting)
        if setting == AUTO:
            self._wishes = self._own_wishes()
        self._setting = setting
        if wanted != self._tried:
            self._tried = wanted
            self.language = catalogue_of(wanted).code

    def _wanted(self, setting: str) -> str:
        if setting != AUTO:
            return setting
        return self._asked or best_language(self._own_wishes()) or ENGLISH

    def _own_wishes(self) -> list[str]:
        """Less one that the page only had because of the setting."""
        return self._wishes[1:] if self._wishes[:1] == [self._setting] else self._wishes
