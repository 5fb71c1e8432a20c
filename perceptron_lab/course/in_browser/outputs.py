"""What a cell shows, as plain data for the page."""

import re
import traceback
from html import escape
from typing import Any

from ...exercises.advice import advice
from ...exercises.feedback import Advice
from ...explorer import Shown, page
from ...explorer.wire import Json
from .running import CELL, Printed
from .upload import Upload

LINK_TO_A_PAGE = re.compile(r"^(?:solutions/)?([^:#]+)\.(?:ipynb|md)(?=#|$)")


def output(value: Any) -> Json:
    """Its `text`, and one of `html`, `markdown` and a view's packed `state`."""
    if isinstance(value, Printed):
        return _plain(value.getvalue())
    if isinstance(value, type):
        return _plain(repr(value))
    if isinstance(value, Shown | Upload):
        return {"text": repr(value), "state": page.pack(value.state())}
    for form in ("html", "markdown"):
        if method := getattr(value, f"_repr_{form}_", None):
            return {"text": repr(value), form: method()}
    printed = Printed()
    printed.write(repr(value))
    return output(printed)


def failure(error: BaseException, source: str) -> Json:
    """The error, after the lines of the learner's own that led to it, and any advice."""
    if hasattr(error, "_render_traceback_"):
        return _plain("\n".join(error._render_traceback_()), "error")
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename.startswith(CELL)]
    said = traceback.TracebackException.from_exception(error).format_exception_only()
    lines = "".join([*traceback.format_list(frames), *said])
    made = _plain(re.sub(rf'(?m)^  File "{CELL}.*?", |, in <module>', "", lines), "error")
    if words := advice(error, source):
        made["html"] += Advice(words)._repr_html_()
    return made


def markdown_as_html(markdown: str, formulas: dict[str, str]) -> str:
    """The export has typeset the course's `formulas`. Any other is shown as it was typed."""
    import mistune

    class Renderer(mistune.HTMLRenderer):
        def inline_math(self, tex: str) -> str:
            return formulas.get(tex.strip()) or f"<code>{escape(tex)}</code>"

        block_math = inline_math

        def link(self, text: str, url: str, title: str | None = None) -> str:
            return super().link(text, LINK_TO_A_PAGE.sub(r"\1.html", url), title)

    html = mistune.create_markdown(renderer=Renderer(), plugins=["table", "math"])(markdown)
    return f'<div class="prose">{html}</div>'


def _plain(words: str, kind: str = "plain") -> Json:
    return {"text": words, "html": f'<pre class="{kind}">{escape(words)}</pre>'}
