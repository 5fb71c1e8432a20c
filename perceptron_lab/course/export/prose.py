"""Jupyter's Markdown as HTML. Formulas become MathML, which browsers typeset by themselves."""

import re
from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup
from math_core import LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from PIL import Image

from ...language import text as words
from ..in_browser.outputs import LINK_TO_A_PAGE

to_mathml = LatexToMathML(fancy_error=False).convert_with_local_state
# Keeps punctuation beside a formula, unless the two would be too wide for a phone.
FORMULA_AND_STOP = re.compile(
    r"<math>(?:(?!</math>).){,250}</math>[.,;:?)，。；：？、）]+", re.DOTALL
)
TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
RELATIONS = ("=", "≈", "≤", "≥", "⇒", "⟹", "⟺")
LONGEST_UNBROKEN = 20  # symbols of a formula
WIDEST_ROW = 50  # letters that a phone can show as a row of a table; a Chinese character is two


@dataclass
class Heading:
    level: int
    anchor: str
    html: Markup


class Prose(IPythonRenderer):
    """Renders one page's Markdown, and remembers its headings and formulas."""

    def __init__(self) -> None:
        super().__init__(escape=False)
        self.headings: list[Heading] = []
        self.formulas: dict[str, str] = {}

    def html(self, markdown: str, attachments: dict[str, Any] | None = None) -> Markup:
        self.attachments = attachments or {}
        html = MarkdownWithMath(self).render(markdown)
        html = FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)
        return Markup(TABLE.sub(lambda table: _for_a_phone(table[0]), html))

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        anchor = Markup(text).striptags().replace(" ", "-")  # as JupyterLab names it
        self.headings.append(Heading(level, anchor, Markup(text)))
        return Markup('<h{0} id="{1}">{2}</h{0}>\n').format(level, anchor, Markup(text))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, LINK_TO_A_PAGE.sub(r"\1.html", url), title)

    def image(self, text: str, url: str, title: str | None = None) -> str:
        attached = self.attachments.get(url.removeprefix("attachment:"), {}).get("image/png")
        return (
            str(picture(attached, Markup(text).striptags()))
            if attached
            else super().image(text, url, title)
        )

    def inline_math(self, body: str) -> str:
        self.formulas[body.strip()] = _breakable(to_mathml(body, displaystyle=False))
        return self.formulas[body.strip()]

    def block_math(self, body: str) -> str:
        pieces = _breakable(to_mathml(body, displaystyle=True))
        self.formulas[body.strip()] = f'<span class="wide formula">{pieces}</span>'
        return self.formulas[body.strip()]

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def picture(png: str, description: str) -> Markup:
    """It knows its width, so that a phone can keep its labels large enough to read."""
    width, height = Image.open(BytesIO(b64decode(png))).size
    return Markup(
        '<span class="picture" style="--natural:{0}px" data-advice="{2}"><span class="wide">'
        '<img width="{0}" height="{1}" alt="{3}" src="data:image/png;base64,{4}"></span></span>'
    ).format(width, height, words("pages.swipe"), description, png)


def _breakable(mathml: str) -> str:
    """Browsers break no line inside a formula, so a long one becomes several in a row."""
    math = BeautifulSoup(mathml, "html.parser").find_all("math")[0]
    if len(math.text) <= LONGEST_UNBROKEN:
        return mathml
    pieces, was_gap = [""], False
    for symbol in math.find_all(recursive=False):
        is_relation = symbol.name == "mo" and symbol.text in RELATIONS
        if is_relation and len(Markup(pieces[-1]).striptags()) > 5 or was_gap:
            pieces.append("")
        pieces[-1] += str(symbol)
        was_gap = symbol.name == "mspace" and symbol.get("width") in ("1em", "2em")
    opening = mathml[: mathml.index(">") + 1]
    return "<wbr>".join(f"{opening}{piece}</math>" for piece in pieces)


def _for_a_phone(html: str) -> str:
    """There each row of a wordy table becomes a card, with the headings as its labels."""
    table = BeautifulSoup(html, "html.parser")
    headings = [heading.text.strip() for heading in table.select("th")]
    rows = [row.select("td") for row in table.select("tbody tr")]
    for row in rows:
        for cell, heading in zip(row, headings, strict=False):
            cell["data-heading"] = heading
    widths = (sum(len(cell.text.encode("gb18030")) for cell in row) for row in rows)
    is_wordy = len(headings) > 2 and max(widths, default=0) > WIDEST_ROW
    return f'<div class="wide{" cards" * is_wordy}">{table}</div>'
