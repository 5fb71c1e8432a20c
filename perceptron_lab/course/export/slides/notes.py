"""What the teacher's guide says about a notebook. Sections are known by their order."""

import re
from dataclasses import dataclass, field

from ...location import LESSONS
from ..pages import Page

CODE = re.compile(r"^```python\n(.*?)^```\n", re.MULTILINE | re.DOTALL)
QUESTION_AND_ANSWER = re.compile(
    r"^(?:- |\| \d+ \| )(.+?)(?: \*([^*\n]+)\*|答：(.+?))(?: \|)?$", re.MULTILINE
)


@dataclass
class Notes:
    """All but the code is Markdown."""

    plan: str
    questions: list[tuple[str, str]] = field(default_factory=list)  # with their answers
    set_up: str = ""
    demos: list[tuple[str, str]] = field(default_factory=list)  # code, and what the class will see
    misconceptions: str = ""
    sights: list[str] = field(default_factory=list)  # for each explorer of the route


def read_notes(page: Page) -> Notes | None:
    ending = ".md" if page.language == "en" else f".{page.language}.md"
    guide = (LESSONS / f"teachers-guide{ending}").read_text(encoding="utf-8")
    own = LESSONS / page.name.stem / f"teaching{ending}"
    if page.group == "lessons" and own.is_file():
        plan, questions, demos, misconceptions = _sections(own.read_text(encoding="utf-8"), "##")
        _, *pieces = CODE.split(demos)
        return Notes(
            plan.split("\n\n", 1)[1],  # without the links to other pages
            _questions(questions),
            CODE.findall(guide)[0],
            list(zip(pieces[::2], pieces[1::2], strict=True)),
            misconceptions,
        )
    for section in _sections(guide, "##") if page.group == "demos" else ():
        if f"/demos/{page.source.name})" in section:
            plan, *sights = _sections(section, "###")
            last_question = _questions(plan)[-1:]
            return Notes(plan, last_question, sights=sights)
    return None


def _questions(markdown: str) -> list[tuple[str, str]]:
    """From a list, or from the rows of a plan."""
    return [(asked, en or zh) for asked, en, zh in QUESTION_AND_ANSWER.findall(markdown)]


def _sections(markdown: str, marks: str) -> list[str]:
    """What lies before and between the headings of one level, without any title."""
    untitled = re.sub(r"\A# .*", "", markdown)
    return [section.strip() + "\n" for section in re.split(rf"(?m)^{marks} .*", untitled)]
