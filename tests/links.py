"""Links that lead nowhere, in Markdown files, notebooks and exported pages."""

import re
from functools import cache
from urllib.parse import unquote, urlsplit

import mistune
import nbformat
from bs4 import BeautifulSoup

AS_TYPED = mistune.HTMLRenderer(escape=False, allow_harmful_protocols=True)  # attachment: is one
render = mistune.create_markdown(renderer=AS_TYPED, plugins=["table", "math"])


@cache
def as_page(path):
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = nbformat.reads(source, 4).cells
        source = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return BeautifulSoup(source if path.suffix == ".html" else render(source), "html.parser")


def anchors(path):
    """An element's id, or a heading as JupyterLab or GitHub names it."""
    if path.suffix == ".html":
        return {element["id"] for element in as_page(path).select("[id]")}
    headings = {h.text.replace(" ", "-") for h in as_page(path).select("h1, h2, h3, h4")}
    return headings | {re.sub(r"[^\w-]", "", heading.lower()) for heading in headings}


def broken_links(path):
    broken = []
    for element in as_page(path).select("[href], [src]"):
        address = element.get("href", element.get("src"))
        link = urlsplit(address)
        if link.scheme:
            continue
        target = path.parent / unquote(link.path or path.name)
        if not target.exists() or (link.fragment and unquote(link.fragment) not in anchors(target)):
            broken.append(unquote(address))
    return broken
