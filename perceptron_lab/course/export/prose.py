"""Jupyter's Markdown as HTML. Formulas become MathML, which browsers typeset by themselves."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup
from math_core import LatexToMathML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

to_mathml = LatexToMathML(fancy_error=False).convert_with_local_state
LINK_TO_A_PAGE = re.compile(r"^(?:solutions/)?([^:#]+)\.(?:ipynb|md)(?=#|$)")
# Keeps punctuation beside a formula, unless the two would be too wide for a phone.
FORMULA_AND_STOP = re.compile(
    r"<math>(?:(?!</math>).){,250}</math>[.,;:?)，。；：？、）]+", re.DOTALL
)


@dataclass
class Heading:
    level: int
    anchor: str
    html: Markup


class Prose(IPythonRenderer):
    """Renders one page's Markdown, and remembers its headings for the contents."""

    def __init__(self) -> None:
        super().__init__(escape=False)
        self.headings: list[Heading] = []

    def html(self, markdown: str, attachments: dict[str, Any] | None = None) -> Markup:
        self.attachments = attachments or {}
        html = MarkdownWithMath(self).render(markdown)
        html = FORMULA_AND_STOP.sub(r'<span class="unbroken">\g<0></span>', html)
        # A table that is too wide for a phone scrolls inside this box.
        html = html.replace("<table>", '<div class="wide"><table>')
        return Markup(html.replace("</table>", "</table></div>"))

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        anchor = Markup(text).striptags().replace(" ", "-")  # as JupyterLab names it
        self.headings.append(Heading(level, anchor, Markup(text)))
        return Markup('<h{0} id="{1}">{2}</h{0}>\n').format(level, anchor, Markup(text))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, LINK_TO_A_PAGE.sub(r"\1.html", url), title)

    def inline_math(self, body: str) -> str:
        return to_mathml(body, displaystyle=False)

    def block_math(self, body: str) -> str:
        return f'<span class="wide formula">{to_mathml(body, displaystyle=True)}</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")
