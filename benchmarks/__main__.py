"""Time what users wait for, each beside a peer: python -m benchmarks [SECTION ...]"""

import argparse
import os
import warnings

from . import checks, course, explorer, files, marking, models, pages, run_all

SECTIONS = {
    "training": models.training,
    "rates": models.many_rates,
    "traces": models.traces,
    "prediction": models.prediction,
    "growth": models.growth,
    "sliders": explorer.sliders,
    "own_code": explorer.own_code,
    "regions": explorer.regions,
    "memory": explorer.memory,
    "starting": course.starting,
    "lessons": run_all.lessons,
    "checks": checks.every_check,
    "figures": files.figures,
    "tables": files.tables,
    "exports": files.exports,
    "marking": marking.a_class,
    "pages": pages.web_pages,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
chosen = parser.parse_args().sections or list(SECTIONS)
for unknown in set(chosen) - set(SECTIONS):
    parser.error(f"there is no section called {unknown}")

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each new process would compile its imports
warnings.simplefilter("ignore")  # short runs are not meant to converge
for name in chosen:
    print(
        f"\n## {name}\n\n| What | Ours | Peer | Its figure | Ours ÷ peer |\n|---|--:|---|--:|--:|"
    )
    for row in SECTIONS[name]():
        print(row, flush=True)
