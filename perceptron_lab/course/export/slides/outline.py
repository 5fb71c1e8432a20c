"""Which parts of a lesson become slides. The prose between them goes to the speaker."""

import re
from dataclasses import dataclass, field

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup, escape

from ....exercises import Choice
from ....language import catalogue, get_language, text
from ..prose import Prose

MOST_ROWS = 9  # of a table, with its headings
MOST_LINES = 18  # of code
LONGEST_CAPTION = 260  # letters
MORE_CONTROLS = [  # beside those at the top of the explorer's strings
    *(f"explorer.script.{name}" for name in ("play", "fullScreen", "next", "nextChange")),
    *(f"explorer.neuron.{name}" for name in ("w1", "w2", "threshold")),
    "tables.upload.button",
]


@dataclass(eq=False)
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


def listing(code: str) -> str:
    """Its style is its own, because the speaker's window has none of ours."""
    html = "".join(as_html(f"```python\n{code}\n```"))
    return html.replace("<pre>", '<pre style="white-space: pre-wrap">')


class Outline:
    """Give it a lesson's prose, choices and outputs in order."""

    def __init__(self) -> None:
        # Bold marks a term or a key point, unless it names a control that the reader should use.
        labels = {words.get(get_language()) for words in catalogue("explorer").values()}
        self.controls = labels | {text(key).lstrip("▶ ") for key in MORE_CONTROLS}
        self.slides: list[Slide] = []
        self.heading = ""
        self.unsaid: list[str] = []  # prose since the last slide of this section
        self.lead = ""  # the paragraph just before
        self.subject: Slide | None = None  # the figure or formula just before
        self.section_start = 0
        self.answer: tuple[Slide, Slide] | None = None  # with its vote, until the result is seen
        self.exercise: Slide | None = None  # whose question is being read

    def add(self, kind: str, *body: object, heading: str = "") -> Slide:
        if self.lead and self.lead in body and self.lead in self.slides[-1].body:
            self.unsaid = self.slides.pop().notes  # a key point, which now leads in to more
        slide = Slide(kind, heading or self.heading, [str(part) for part in body], self.unsaid)
        if len(self.slides) > self.section_start:  # such prose may be about either neighbour
            self.slides[-1].notes += self.unsaid
        self.slides.append(slide)
        self.unsaid, self.lead = [], ""
        self.subject = slide if kind in ("figure", "formula") else None
        return slide

    def reveal(self, after: Slide | None = None) -> None:
        """With no result to wait for, an answer comes straight after its vote."""
        if self.answer:
            vote, answer = self.answer
            self.slides.insert(self.slides.index(after or vote) + 1, answer)
        self.answer = None

    def end_section(self) -> None:
        if len(self.slides) > self.section_start:
            self.slides[-1].notes += self.unsaid
        self.reveal()
        self.unsaid, self.lead, self.section_start = [], "", len(self.slides)
        self.subject = None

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
            self.reveal()
            for folded in block.select(":scope > :not(summary)"):
                self.prose(folded)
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
            self._words(block)

    def _words(self, block: Tag) -> None:
        """Prose that says "on the left", or "which gives", needs its subject beside it."""
        is_key = not block.table and {bold.text for bold in block.select("strong")} - self.controls
        subject = self.subject if block.name == "p" else None
        if subject and (is_key or subject.kind == "formula" and block.math):
            shown = [part for part in subject.body if not part.startswith("<p>")]
            self.add(subject.kind, *shown, block)
        elif is_key:
            self.add("words", block)
        else:
            self.unsaid.append(str(block))
        self.lead, self.subject = str(block) if block.name == "p" else "", None

    def end_exercise(self, stub: str, solution: list[str]) -> None:
        if self.exercise:
            self.exercise.notes += solution
            # About how many lines of code the question would fill.
            lines = _letters("".join(self.exercise.body)) / 30 + 2 * len(self.exercise.body)
            if stub and lines + stub.count("\n") < MOST_LINES:
                self.exercise.body.append(listing(stub))
            elif stub:
                self.add("code", listing(stub), heading=self.exercise.heading).notes += solution
        self.exercise = None

    def result(self, kind: str, html: str) -> Slide:
        """What a cell shows, under the paragraph that says what it is."""
        has_room = kind == "code" or kind != "live" and _letters(self.lead) <= LONGEST_CAPTION
        is_about_code = "<code>" in self.lead and not self.is_announced
        slide = self.add(kind, self.lead if has_room and not is_about_code else "", html)
        self.reveal(after=slide)
        return slide

    @property
    def is_announced(self) -> bool:
        """The paragraph just before is on a slide, or ends with a colon."""
        is_shown = self.lead in self.slides[-1].body or self.lead.endswith((":</p>", "：</p>"))
        return bool(self.lead and self.section_start and is_shown)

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
        self.answer = vote, Slide("answer", text("slides.answer"), body, notes)
        if choice.lesson:
            self.reveal()


def _letters(html: str) -> int:
    """A Chinese character is as wide as two."""
    return len(Markup(html).striptags().encode("gb18030"))


def _reply(words: str) -> str:
    """Plain text, with code in backticks."""
    pieces = enumerate(map(escape, words.split("`")))
    return f"<p>{''.join(f'<code>{piece}</code>' if k % 2 else piece for k, piece in pieces)}</p>"
