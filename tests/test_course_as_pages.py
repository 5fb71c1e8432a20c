"""The whole course, exported once and served under a sub-path."""

import re
from inspect import getsource
from runpy import run_path
from urllib.parse import quote

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from lessons import build
from lessons.homework.answers import ASSIGNMENTS
from perceptron_lab.course.export.pages import find_pages
from perceptron_lab.course.location import NOTEBOOKS
from perceptron_lab.exercises import Choice, find
from perceptron_lab.exercises.finding import CHECK_CALL
from perceptron_lab.language import LANGUAGES
from perceptron_lab.marking import handin, key
from perceptron_lab.marking.files import File
from perceptron_lab.notebook import brief
from tests import pages, running
from tests.links import broken_links

TWINS = list(zip(*(find_pages(NOTEBOOKS, language) for language in LANGUAGES), strict=True))
PAGES = [twins[place % 2] for place, twins in enumerate(TWINS, start=1)]  # the languages in turn
LOOK = """box => [...box.querySelectorAll('canvas')].map(canvas => canvas.toDataURL()).join()
    + box.innerText.match(/w = \\(.*?\\)/g)"""  # from zero weights, a rate may change only these
CUT_OFF = """() => [...document.querySelectorAll('.formula, .prose math, .prose .cards')]
    .filter(box => box.scrollWidth > box.clientWidth + 4 && box.tagName != 'math'
        || box.getBoundingClientRect().right > 390 && !box.closest('.wide'))
    .map(box => box.textContent)"""


@pytest.fixture(scope="module")
def home(site):
    with pages.serving(site.parents[1]) as (address, _):
        yield f"{address}/{quote('a teacher/课程')}/"


def in_turn(sources):
    """Each in one language, since both run the same code."""
    cases = [(source, LANGUAGES[place % 2]) for place, source in enumerate(sources)]
    return pytest.mark.parametrize("source, language", cases, ids=map(build.name_of, sources))


def as_shown(feedback):
    return " ".join(f"{feedback.heading} {feedback.message}".replace("`", "").split())


def test_links_lead_somewhere(site):
    found = list(site.rglob("*.html"))
    assert len(found) > 2 * len(PAGES)
    assert [(page, link) for page in found for link in broken_links(page)] == []


@pytest.mark.parametrize("source", PAGES, ids=lambda page: page.path.as_posix())
def test_a_phone_can_read_it_and_move_its_sliders_before_python_loads(source, site, home, browser):
    html = BeautifulSoup((site / source.path).read_text(encoding="utf-8"), "html.parser")
    cells = source.notebook.cells
    code = [cell.source.strip() for cell in cells if cell.cell_type == "code"]
    listed = [cell.select_one(":scope > .code") for cell in html.select(".cell")]
    assert all(not box or box.text.strip() == c for box, c in zip(listed, code, strict=True))
    for prose in html.select(".prose"):
        words = [text for text in prose.strings if not text.find_parent(["code", "pre"])]
        assert not re.search(r"\$|\*\*", "".join(words)), "Markdown that was not rendered"

    with pages.watched(browser, home, **pages.PHONE) as page:
        page.route(re.compile(r"\.wasm-"), lambda route: route.fulfill(body=""))
        page.goto(home + source.path.as_posix())
        pages.wait_for_explorers(page)
        for explorer in page.locator(".pl-explorer").all():
            # Of the learner's own code, a page may hold only the nearest rates.
            for kind, keys in {
                "epoch": ("Home", "End"),
                "eta": ("ArrowLeft", "ArrowRight"),
            }.items():
                for slider in explorer.locator(f".pl-{kind} [type=range]").all():
                    slider.press(keys[0])
                    before = explorer.evaluate(LOOK)
                    slider.press(keys[1])
                    assert explorer.evaluate(LOOK) != before
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        scales = page.locator(".picture img").evaluate_all(
            "all => all.map(one => one.width / one.naturalWidth)"
        )
        assert len(scales) >= sum(len(cell.get("attachments", ())) for cell in cells)
        assert all(0.67 < scale <= 1 for scale in scales)
        assert page.evaluate(CUT_OFF) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


@in_turn(build.lessons())
def test_every_exercise_right_and_wrong_gets_the_notebooks_verdict(source, language, home, browser):
    mistakes = run_path(source.with_name("test_lesson.py"))["MISTAKES"]
    solved = running.code_cells(source, language, solved=True)
    solutions = (cell.source for cell in solved if cell.metadata.get("tags"))
    names = {}
    with pages.watched(browser, home) as page:
        page.goto(f"{home}{language}/{build.name_of(source)}.html")
        for cell in running.code_cells(source, language):
            if not cell.metadata.get("tags"):
                running.run(cell.source, names)
                continue
            [name] = CHECK_CALL.findall(cell.source)
            exercise, section = find(name), page.locator(f'[data-exercise="{name}"]')
            if isinstance(exercise, Choice):
                wrong = exercise.letters[exercise.right - 1]
                answers = [cell.source.replace("...", wrong)]
            else:
                answers = [f"{code}\n{cell.source.splitlines()[-1]}" for code, _ in mistakes[name]]
            answers.append(next(solutions))
            for code in answers:
                is_right = code is answers[-1]
                expected = running.run(code, names if is_right else dict(names))
                assert bool(expected) == is_right
                if isinstance(exercise, Choice):
                    section.locator(f"button[value='{code}']").click()
                    shown = pages.outputs_of(section)
                else:
                    shown = pages.run(section, code)
                assert as_shown(expected) in " ".join(shown.split()), code
        page.locator(".run_all").click()
        pages.outputs_of(page.locator(".cell:not([data-needs])").last)
        faults = page.locator(".cell:not([data-needs]) .outputs :is(.error, .note)")
        assert faults.all_inner_texts() == []
        count = page.locator("[data-exercise]").count()
        page.goto(f"{home}{language}/index.html")
        link = page.locator(f'.contents [href="{build.name_of(source)}.html"]')
        expect(link).to_contain_text(f"✓ {count} / {count}")


@in_turn(sorted(build.LESSONS.glob("homework/*.md")))
def test_homework_is_done_and_handed_in(source, language, home, browser, capsys):
    original = build.edition(source, language, solved=False)
    first, *rest = (cell for cell in original.cells if cell.cell_type == "code")
    numbered = first.source.replace('student_number=""', 'student_number="20240001"')
    names = {}
    running.run(numbered, names)
    work = names["work"]
    function = ASSIGNMENTS[type(work)]
    stubs = [cell for cell in rest if cell.metadata.get("tags")]
    by_hand = re.search(r"check_by_hand\((.*)\)", stubs[0].source)[1]
    settings = key.one_way(work, key.solved_explorer(work)).partition("\n")[2]
    answers = [
        f"{by_hand} = {brief(work.by_hand.expected)}",
        f"from itertools import product\nArray = None\n{getsource(function)}",
        settings,
    ]
    edits = {first.id: numbered} | {
        cell.id: f"{answer}\n{cell.source.splitlines()[-1]}"
        for cell, answer in zip(stubs, answers, strict=True)
    }
    with pages.watched(browser, home) as page:
        page.goto(f"{home}{language}/{build.name_of(source)}.html")
        for cell, code in edits.items():
            page.locator(f'[data-cell="{cell}"] textarea').fill(code)
        page.locator(".answer").last.fill("My reasons.")
        page.locator(".run_all").click()
        assert pages.outputs_of(page.locator(".cell").last).count("✓") == 3
        name, notebook = pages.downloaded(page)

    assert name == f"{source.stem}.ipynb" and notebook.metadata == original.metadata
    assert [cell.id for cell in notebook.cells] == [cell.id for cell in original.cells]
    handed_in = handin.read(File(name, nbformat.writes(notebook).encode()))
    assert (handed_in.number, handed_in.prose(4)) == ("20240001", "My reasons.")
    for cell in notebook.cells:
        if cell.cell_type == "code":
            capsys.readouterr()
            running.run(cell.source, names)
            report = cell.outputs
    assert report[0].text == capsys.readouterr().out
