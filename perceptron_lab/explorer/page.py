"""The script and its style as strings, and a view as HTML that needs no kernel and no network."""

import json
import re
import zlib
from base64 import b64encode
from functools import cache
from pathlib import Path

from ..language import text
from . import wire

SIZE_AIM = 900_000  # bytes of packed state, which leaves room for the script under 1 MB
STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[\w./]+)";\n', re.MULTILINE)


@cache
def script(entry: str | Path) -> str:
    """A module and all that it imports, joined: a widget or a lone page cannot fetch files."""
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for name in IMPORT.findall(source):
            if (imported := (path.parent / name).resolve()) not in sources:
                include(imported)
        sources[path] = re.sub(r"(?m)^export (?!default)", "", IMPORT.sub("", source))

    include(STATIC / entry)
    return "\n".join(sources.values())


@cache
def stylesheet() -> str:
    return (STATIC / "style.css").read_text(encoding="utf-8")


def pack(state: wire.Json) -> str:
    """JSON, a zero byte, then the arrays; compressed, in base64. No name in it can become a tag."""
    arrays = bytearray()

    def set_aside(array: bytes) -> wire.Json:
        arrays.extend(array)
        return {"offset": len(arrays) - len(array), "length": len(array)}

    header = json.dumps(state, default=set_aside).encode("utf-8")
    return b64encode(zlib.compress(header + b"\0" + arrays)).decode("ascii")


def fragment(state: wire.Json) -> str:
    return (
        f"<style>{stylesheet()}</style>"
        f'<div class="pl-explorer pl-page" data-state="{pack(state)}"></div>'
        f"<script>((root) => {{\n{script('page.js')}\nshowPage(root);\n}})"
        "(document.currentScript.previousElementSibling);</script>"
    )


def document(body: str) -> str:
    return (
        f'<!doctype html><html lang="{text("explorer.html_lang")}" class="pl-alone"><head>'
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        '<title>Perceptron Lab</title><link rel="icon" href="data:,">'
        f"</head><body>{body}</body></html>"
    )
