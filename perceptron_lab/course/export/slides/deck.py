"""A notebook, its notes and its run, as slides."""

import re
from typing import Any

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from ....explorer.wire import Json
from ....language import text
from ...in_browser.names import names_in, needed
from ..cells import Code, Text, saved_outputs, tagged
from ..pages import Page
from .notes import Notes
from .outline import MOST_LINES, MOST_ROWS, Outline, Slide, as_html, blocks, elements, listing

ABOUT_THE_READER = re.compile(r"\b(progress|review)\(")
EXPLORES = re.compile(r"\bexplore(_neuron)?\(")


class Deck:
    def __init__(self, page: Page, notes: Notes) -> None:
        self.page, self.notes = page, notes
        solved = page.source.parent / "solutions" / page.source.name
        self.own = _code(page.notebook)
        self.solved = _code(nbformat.read(solved, 4)) if solved.exists() else self.own

    @property
    def more_cells(self) -> list[NotebookNode]:
        """To run after the lesson's own: explorers that waited for an exercise, and the demos."""
        names, again = [names_in(cell.source) for cell in self.solved], set[int]()
        for place, cell in enumerate(self.own):
            above = needed(names, place) if EXPLORES.search(cell.source) else []
            if any(tagged(self.solved[number], "solution") for number in above):
                again |= {*above, place}
        sources = {
            f"solved-{k}": (self.solved if tagged(self.own[k], "exercise") else self.own)[k].source
            for k in sorted(again)
        }
        sources["set-up"] = self.notes.set_up
        sources |= {f"demo-{k}": code for k, (code, _) in enumerate(self.notes.demos)}
        return [NotebookNode(cell_type="code", id=key, source=s) for key, s in sources.items()]

    def for_python(self, finished: dict[str, Json]) -> list[Json]:
        return [
            {"id": cell.id, "source": cell.source, "shown": finished[cell.id]["fingerprint"]}
            for cell in [*self.own, *self.more_cells]
        ]

    def slides(self, parts: list[Text | Code], finished: dict[str, Json]) -> list[Slide]:
        outline = Outline()
        opening, *sections = _sections(parts)
        self._follow(outline, opening, finished)
        outline.slides[0].notes[:0] = as_html(self.notes.plan)
        if self.notes.sights:
            for section, sight in zip(sections, self.notes.sights, strict=True):
                *prose, demo = section
                self._follow(outline, prose, finished)
                outline.add("question").notes += as_html(sight)
                _demo(outline, _explorers(finished, demo.cell.id), sight)
            self._answer(outline, text("slides.last"))
            return outline.slides

        *sections, (heading, recap, *ahead) = sections
        asked = "\n".join(f"1. {question}" for question, _ in self.notes.questions)
        outline.add("words", *as_html(asked), heading=text("slides.ask"))
        for section in sections:
            self._follow(outline, section, finished)
        self._teaching(outline, finished)
        outline.prose(heading)
        outline.add("words", recap)
        if ahead := [block for block in ahead if not isinstance(block, Code)]:
            outline.add("words", *ahead, heading=text("slides.next"))
        return outline.slides

    def _follow(self, outline: Outline, section: list[Any], finished: dict[str, Json]) -> None:
        for item in section:
            if not isinstance(item, Code):
                outline.prose(item)
            elif item.choice:
                outline.choice(item.choice)
            elif item.exercise:
                code, *explanation = (cell.source for cell in item.solution)
                solution = [listing(code), *as_html("\n\n".join(explanation))]
                outline.end_exercise(_to_complete(item.cell.source), solution)
            else:
                place = self.own.index(item.cell)
                explorers = _explorers(finished, f"solved-{place}")
                explorers = explorers or _explorers(finished, item.cell.id)
                for explorer in explorers:
                    outline.result("live", explorer)
                if not explorers and not ABOUT_THE_READER.search(item.cell.source):
                    _saved(outline, self.solved[place])

    def _answer(self, outline: Outline, heading: str) -> None:
        for question, answer in self.notes.questions:
            hidden = f'<div class="fragment reply">{"".join(as_html(answer))}</div>'
            outline.add("ask", *as_html(question), hidden, heading=heading).notes += as_html(answer)

    def _teaching(self, outline: Outline, finished: dict[str, Json]) -> None:
        outline.end_section()
        self._answer(outline, text("slides.asked"))
        outline.heading = text("slides.demo")
        for number, (_, sight) in enumerate(self.notes.demos):
            _demo(outline, _explorers(finished, f"demo-{number}"), sight)
        for block in blocks(self.notes.misconceptions):
            if claims := block.select("td:first-child"):
                listed = "".join(f"<li>{claim.decode_contents()}</li>" for claim in claims)
                slide = outline.add("words", f"<ol>{listed}</ol>", heading=text("slides.claims"))
                slide.notes.append(str(block))


def _sections(parts: list[Text | Code]) -> list[list[Any]]:
    """Blocks of prose and cells of code, divided at each ## heading."""
    sections: list[list[Any]] = [[]]
    for part in parts:
        if isinstance(part, Code):
            sections[-1].append(part)
            continue
        for block in blocks(part.markdown, part.cell.get("attachments")):
            if block.name == "h2":
                sections.append([])
            sections[-1].append(block)
    return sections


def _to_complete(stub: str) -> str:
    """An exercise's functions. Of a long class, only the methods that have blanks."""
    pieces = re.split(r"\n\n+(?=\S|    def )", stub)
    pieces = [piece for piece in pieces if re.match(r"(#.*\n)* *(def|class) ", piece)]
    for shown in (pieces, [piece for piece in pieces if "..." in piece]):
        if (code := "\n\n".join(shown)).count("\n") < MOST_LINES:
            return code
    return ""


def _code(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _explorers(finished: dict[str, Json], cell: str) -> list[str]:
    """An export with no Python for the browser has each as finished HTML."""
    outputs = finished.get(cell, {}).get("outputs", [])
    live = Markup('<div class="pl-explorer" data-cell="{}" data-view="{}" data-state="{}"></div>')
    upload = text("tables.upload.without_kernel")
    states = [out["state"] for out in outputs if "state" in out and out["text"] != upload]
    alone = [output["html"] for output in outputs if "pl-page" in output.get("html", "")]
    return [str(live.format(cell, view, state)) for view, state in enumerate(states)] + alone


def _demo(outline: Outline, explorers: list[str], sight: str) -> None:
    """The explorer, then the numbers that it showed, each row above what it means."""
    for explorer in explorers:
        outline.result("live", explorer).notes += as_html(sight)
    for block in blocks(sight) if explorers else ():
        if block.table:
            block.select("th")[-1].extract()
            for row in block.select("tbody tr"):
                remark = row.select("td")[-1].extract()
                remark["colspan"] = str(len(row.select("td")))
                row.insert_after(*elements(f'<tr class="reply">{remark}</tr>'))
            outline.add("seen", block, heading=text("slides.seen")).notes += as_html(sight)


def _saved(outline: Outline, cell: NotebookNode) -> None:
    """Figures and short tables from the solved edition, or else the code that was announced."""
    outputs = list(saved_outputs(cell))
    printed = "".join(output.get("plain", "") for output in outputs)
    is_short = f"{cell.source}\n{printed}".strip().count("\n") < MOST_LINES - 5  # under its lead
    is_plain = all("plain" in output for output in outputs)
    if outline.is_announced and is_short and is_plain and "import " not in cell.source:
        outline.result("code", listing(cell.source) + str(Markup("<pre>{}</pre>").format(printed)))
    for output in outputs:
        html = output.get("html", "")
        if "png" in output:
            picture = Markup('<img alt="{}" src="data:image/png;base64,{}">')
            outline.result("figure", picture.format(text("pages.figure"), output["png"]))
        elif "pl-film" in html:
            outline.result("film", html)
        elif 1 < html.count("<tr") <= MOST_ROWS:
            outline.result("numbers", "".join(map(str, elements(html))))
