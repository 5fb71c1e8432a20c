"""Which parts of a lesson become slides. The prose between them goes to the speaker."""

import re
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup, escape

from ....exercises import Choice
from ....language import text
from ..prose import Prose

MOST_ROWS = 9  # of a table, with its headings


@dataclass
class Slide:
    kind: str  # its CSS class
    heading: str  # HTML, as the rest is
    body: list[str]
    notes: list[str] = field(default_factory=list)


def blocks(markdown: str, attachments: dict | None = None) -> list[Tag]:
    return elements(Prose().html(markdown, attachments))


def elements(html: str) -> list[Tag]:
    """A slide has no links, which would lead away from the talk."""
    soup = BeautifulSoup(html, "html.parser")
    for link in soup.select("a"):
        link.unwrap()
    for fold in soup.select("details"):
        fold["open"] = ""
    return list(soup.find_all(recursive=False))


def as_html(markdown: str) -> list[str]:
    return [str(block) for block in blocks(markdown)]


class Outline:
    """Give it a lesson's prose, choices and outputs in order."""

    def __init__(self, terms: set[str]) -> None:
        self.terms = terms  # prose that has one in bold is its definition
        self.slides: list[Slide] = []
        self.heading = ""
        self.unsaid: list[str] = []  # prose since the last slide of this section
        self.lead = ""  # the paragraph just before
        self.section_start = 0
        self.answers: list[Slide] = []  # to predictions, kept until the class has seen the result
        self.exercise: Slide | None = None  # whose question is being read

    def add(self, kind: str, *body: object, heading: str = "") -> Slide:
        if self.lead and self.slides[-1].body == [self.lead] == list(body[:1]):
            self.unsaid = self.slides.pop().notes  # a definition, which now leads in to more
        slide = Slide(kind, heading or self.heading, [str(part) for part in body], self.unsaid)
        if len(self.slides) > self.section_start:  # such prose may be about either neighbour
            self.slides[-1].notes += self.unsaid
        self.slides.append(slide)
        self.unsaid, self.lead = [], ""
        return slide

    def reveal(self) -> None:
        self.slides += self.answers
        self.answers = []

    def end_section(self) -> None:
        if len(self.slides) > self.section_start:
            self.slides[-1].notes += self.unsaid
        self.reveal()
        self.unsaid, self.lead, self.section_start = [], "", len(self.slides)

    def prose(self, block: Tag) -> None:
        is_list = block.name in ("ul", "ol")
        is_opening = self.section_start == 0
        if block.name in ("h1", "h2"):
            self.end_section()
            self.heading, self.exercise = block.decode_contents(), None
            if block.name == "h1":
                self.add("title")
        elif block.name == "h3":
            self.reveal()
            self.exercise = self.add("exercise", heading=block.decode_contents())
        elif block.name == "details":  # it gives a result away
            self.unsaid.append(str(block))
        elif self.exercise:
            self.exercise.body.append(str(block))
        elif is_opening and not self.slides[0].body:
            up_to_the_question = re.sub(r"(?<=[?？])[^?？]*$", "", str(block))
            self.slides[0].body += map(str, elements(up_to_the_question))
        elif picture := block.select_one("img"):
            self.add("figure", picture, Markup("<p>{}</p>").format(picture["alt"]))
        elif formulas := BeautifulSoup(str(block), "html.parser").select(".formula"):
            self.reveal()
            self.add("formula", self.lead, *formulas)
        elif is_list and is_opening or (is_list or block.table) and block.math:  # aims, or working
            self.add("words", self.lead, block)
        else:
            if self.terms & {bold.text for bold in block.select("strong")}:
                self.add("words", block)
            else:
                self.unsaid.append(str(block))
            self.lead = str(block) if block.name == "p" else ""

    def end_exercise(self, solution: list[str]) -> None:
        if self.exercise:
            self.exercise.notes += solution
        self.exercise = None

    def result(self, kind: str, html: str) -> Slide:
        """What a cell shows."""
        slide = self.add(kind, html)
        self.reveal()
        return slide

    def choice(self, choice: Choice) -> None:
        self.reveal()
        options, replies = [], []
        for letter, option in zip(choice.letters, choice.options, strict=True):
            words = "".join(as_html(str(option.words)))
            options.append(f'<div class="option"><b>{letter}</b>{words}</div>')
            replies.append(_reply(str(option.reply)))
        question = as_html(str(choice.question))
        heading = text("slides.recall" if choice.lesson else "slides.vote")
        vote = self.add("vote", *question, *options, heading=heading)
        notes = [f"<b>{a}</b> {reply}" for a, reply in zip(choice.letters, replies, strict=True)]
        vote.notes += [f"<p><b>{text('slides.answer')}: {choice.letters[choice.right]}</b></p>"]
        body = [*question, options[choice.right], replies[choice.right]]
        self.answers.append(Slide("answer", text("slides.answer"), body, notes))
        if choice.lesson:
            self.reveal()


def _reply(words: str) -> str:
    """Plain text, with code in backticks."""
    pieces = enumerate(map(escape, words.split("`")))
    return f"<p>{''.join(f'<code>{piece}</code>' if k % 2 else piece for k, piece in pieces)}</p>"
