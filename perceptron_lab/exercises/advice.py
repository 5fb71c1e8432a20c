"""A line in the reader's language for the errors that stop a beginner before any check runs."""

import re
from unicodedata import normalize

from ..language import text

# Those that Unicode does not already count as a wide form of an ASCII character.
TO_TYPE = dict(zip("−–—“”‘’。、【】×·÷《》", "---\"\"''.,[]**/<>", strict=True))
TO_TYPE |= {"≥": ">=", "≤": "<=", "≠": "!=", "²": "**2", "³": "**3"}
NAME_WITHOUT_QUOTES = re.compile(r"\b(?:check|hint|solution)\(\s*(\d\d\w?-[\w-]+)")
LETTER_WITHOUT_QUOTES = re.compile(r"""\bcheck\(["'][^"']+["'],\s*([A-Fa-f])\s*\)""")

WRONG_SHAPES = re.compile("^matmul:|not aligned|broadcast|array element with a sequence")


def advice(error: BaseException | None, cell: str = "") -> str:
    """What to do about an error in this cell, or nothing if we cannot tell."""
    if isinstance(error, SyntaxError | NameError) and (found := NAME_WITHOUT_QUOTES.search(cell)):
        return text("exercises.advice.name_quotes", code=f'"{found[1]}"')
    if isinstance(error, SyntaxError):
        return _about_punctuation(error)
    if type(error) is NameError and error.name:
        if error.name in LETTER_WITHOUT_QUOTES.findall(normalize("NFKC", cell)):
            return text("exercises.advice.letter_quotes", letter=error.name)
        return text("exercises.advice.undefined", name=error.name)
    if type(error) is ValueError and WRONG_SHAPES.search(str(error)):
        return text("exercises.advice.shapes")
    if isinstance(error, TypeError) and re.search(r"bitwise_xor|for \^", str(error)):
        return text("exercises.advice.power")
    return ""


def _about_punctuation(error: SyntaxError) -> str:
    if code := re.search(r"U\+([0-9A-F]{4,6})", str(error.msg)):
        character = chr(int(code[1], 16))
    elif "unterminated" in str(error.msg) and (quote := re.search("[“”‘’]", error.text or "")):
        character = quote[0]
    else:
        return ""
    plain = TO_TYPE.get(character) or normalize("NFKC", character)
    if not character.isprintable():
        return text("exercises.advice.space", line=error.lineno)
    key = "punctuation" if plain.isascii() else "symbol"
    return text(f"exercises.advice.{key}", line=error.lineno, found=character, plain=plain)
