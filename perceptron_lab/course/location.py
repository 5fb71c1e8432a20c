"""Where the course's own notebooks and exercises are, and the font that has Chinese."""

from pathlib import Path

_IN_A_WHEEL = Path(__file__).parent
_IN_A_CHECKOUT = Path(__file__).parents[2]
_COURSE = _IN_A_WHEEL if (_IN_A_WHEEL / "lessons").is_dir() else _IN_A_CHECKOUT

NOTEBOOKS = _COURSE / "notebooks"
LESSONS = _COURSE / "lessons"
FONT_FOLDER = Path(__file__).parents[1] / "figures" / "font"
