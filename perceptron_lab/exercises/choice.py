"""A question with lettered options: a prediction, or a question on an earlier lesson."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any
from unicodedata import normalize

from ..language import Words, text
from .feedback import Feedback
from .kinds import Exercise

LETTERS = "ABCDEF"


@dataclass
class Option:
    """`reply` is said to whoever chooses it: why it is right, or where the thought goes wrong."""

    words: Words | str
    reply: Words | str
    right: bool = False


@dataclass
class Choice(Exercise):
    """The answer is a letter. `lesson`, such as "03", is where to send a reader who misses it."""

    question: Words | str
    options: Sequence[Option]
    lesson: str = ""

    @property
    def letters(self) -> list[str]:
        return list(LETTERS[: len(self.options)])

    @property
    def right(self) -> int:
        return next(index for index, option in enumerate(self.options) if option.right)

    def markdown(self) -> str:
        pairs = zip(self.letters, self.options, strict=True)
        options = "\n".join(f"- **{letter}**. {option.words}" for letter, option in pairs)
        return f"{self.question}\n\n{options}"

    def assess(self, answer: Any) -> Feedback:
        letter = re.sub(r"\W", "", normalize("NFKC", str(answer))).upper()
        if not letter:
            return replace(self.say("not_attempted", "no_choice"), offers=())
        if letter not in self.letters:
            letters = ", ".join(f'`"{letter}"`' for letter in self.letters)
            return replace(self.say("not_attempted", "not_a_letter", letters=letters), offers=())
        option = self.options[self.letters.index(letter)]
        if option.right:
            return Feedback(self.name, "correct", str(option.reply))
        see = text("exercises.see", lesson=self.lesson) if self.lesson else ""
        said = self.say("wrong", "differs")
        return replace(said, message=f"{option.reply} {see}".strip(), mistake=letter)
