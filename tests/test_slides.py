"""The decks of the whole course, opened from disk."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from perceptron_lab.course import cli, runtime
from perceptron_lab.course.export import export_course
from perceptron_lab.course.export.pages import find_pages
from perceptron_lab.course.export.slides.notes import read_notes
from perceptron_lab.course.export.slides.outline import Outline, blocks
from perceptron_lab.course.location import NOTEBOOKS
from perceptron_lab.exercises import Choice, find
from perceptron_lab.language import LANGUAGES
from tests import pages

TAUGHT = [
    page
    for language in LANGUAGES
    for page in find_pages(NOTEBOOKS, language)
    if page.group in ("lessons", "demos")
]
each_deck = pytest.mark.parametrize("source", TAUGHT, ids=lambda page: page.path.as_posix())
SMALLEST_TYPE = 20  # pixels on the smaller screen
FAULTY_SLIDES = """smallest => Reveal.getSlides().flatMap((slide, number) => {
    Reveal.slide(number);
    const frame = slide.querySelector('.frame');
    const isOutside = part => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        return left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    const spills = box => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    const isFaulty = [...frame.querySelectorAll('*')].some(isOutside)
        || [...frame.querySelectorAll('.body, .pl-explorer')].some(spills)
        || !frame.offsetHeight || parseFloat(getComputedStyle(frame).fontSize) < smallest;
    return isFaulty ? [`${number + 1}: ${frame.innerText}`] : [];
})"""  # noqa: E501


def open_deck(page, path, query=""):
    page.goto(path.as_uri() + query)
    page.locator(".reveal.ready").wait_for()
    page.evaluate("document.fonts.ready")


def go_to(page, selector):
    page.locator(selector).first.evaluate(
        "part => Reveal.slide(Reveal.getSlides().indexOf(part.closest('section')))"
    )


@each_deck
def test_it_has_the_lessons_votes_figures_and_explorers_and_the_notes(source, site):
    deck = BeautifulSoup((site / source.deck_path).read_text(encoding="utf-8"), "html.parser")
    kinds = [frame["class"][1].removeprefix("is-") for frame in deck.select(".frame")]
    choices = [one for one in map(find, source.exercises.values()) if isinstance(one, Choice)]
    assert [kind for kind in kinds if kind in ("vote", "answer")] == ["vote", "answer"] * len(
        choices
    )
    right = [letter.text for letter in deck.select(".is-answer .option > b")]
    assert right == [choice.letters[choice.right] for choice in choices]
    for cell in source.notebook.cells:
        for picture in cell.get("attachments", {}).values():
            assert any(picture["image/png"] in shown["src"] for shown in deck.select(".body img"))
    explorers = sum(
        bool(re.search(r"(?m)^(\w+ = )?explore\w*\(", code))
        for code in [cell.source for cell in source.notebook.cells]
        + [code for code, _ in read_notes(source).demos]
    )
    assert kinds.count("live") >= explorers
    assert kinds[0] == "title" and "ask" in kinds and deck.select_one("section .notes table")
    assert all(body.contents for body in deck.select(".frame:not(.is-title, .is-question) .body"))
    assert not re.search(
        r"\$|\*\*", "".join(p.text for p in deck.select(".body p:not(:has(code))"))
    )


def shown(site, deck):
    """Each slide's words, without the notes."""
    soup = BeautifulSoup((site / f"en/slides/{deck}.html").read_text("utf-8"), "html.parser")
    return [frame.text for frame in soup.select(".frame")]


@pytest.mark.parametrize(
    "deck, together",
    [
        ("03b_a_class_of_your_own", ["class Savings", "object"]),
        ("04b_feature_scaling", ["find the bug", "def adaline_epoch"]),
        ("06b_probabilities_and_thresholds", ["Precision:", "Recall:"]),
        ("07b_what_no_line_can_do", ["third feature", "prediction"]),
        ("12_hidden_layer", ["local minimum"]),
        ("four_models", ["What we saw", "it diverges"]),
    ],
)
def test_the_class_is_shown_what_the_words_refer_to(site, deck, together):
    assert any(all(words in slide for words in together) for slide in shown(site, deck))


def test_an_answer_waits_only_for_a_result_and_comes_before_its_fold():
    choice = next(one for one in map(find, TAUGHT[0].exercises.values()) if isinstance(one, Choice))
    outline = Outline()
    outline.choice(choice)
    outline.prose(*blocks("Press **Play**."))
    outline.result("live", "explorer")
    outline.choice(choice)
    for block in blocks("A **term**.\n\n<details>\n\nThe **reason**.\n\n</details>"):
        outline.prose(block)
    kinds = " ".join(slide.kind for slide in outline.slides)
    assert kinds == "vote live answer vote answer words words"


@each_deck
def test_no_slide_overflows(source, site, browser):
    with pages.watched(browser, viewport={"width": 1024, "height": 768}) as page:
        open_deck(page, site / source.deck_path)
        assert page.evaluate(FAULTY_SLIDES, SMALLEST_TYPE) == []
        if source.language == "en":  # whose words take more room
            page.set_viewport_size({"width": 1920, "height": 1080})
            page.evaluate("Reveal.layout()")
            assert page.evaluate(FAULTY_SLIDES, SMALLEST_TYPE * 1080 / 768) == []


def test_a_clicker_turns_slides_whatever_was_clicked_in_an_explorer(site, browser):
    with pages.watched(browser) as page:
        page.route(re.compile(r"\.wasm-"), lambda route: route.fulfill(body=""))
        open_deck(page, site / "en/slides/four_models.html")
        go_to(page, ".pl-epoch")
        place = page.evaluate("Reveal.getIndices().h")
        for control in ("canvas", ".pl-epoch [type=range]", ".pl-eta input.pl-readout"):
            page.locator(f".present {control}").first.click()
            epoch = page.locator(".present .pl-epoch [type=range]").input_value()
            for key, step in [("PageDown", 1), ("PageUp", 0), ("PageUp", -1), ("PageDown", 0)]:
                page.keyboard.press(key)
                assert page.evaluate("Reveal.getIndices().h") == place + step
            expect(page.locator(".present .pl-epoch [type=range]")).to_have_value(epoch)


def test_a_control_that_trains_again_works(site, browser):
    with pages.watched(browser) as page:
        open_deck(page, site / "en/slides/four_models.html")
        go_to(page, ".pl-bowl")
        page.locator(".present .pl-epoch [type=range]").press("End")
        numbers = page.locator(".present .pl-numbers")
        expect(numbers).to_contain_text("loss 46.8")  # as in the teacher's guide
        page.locator(".present").get_by_role("checkbox", name="Standardise").click()
        expect(numbers).not_to_contain_text("loss 46.8", timeout=60_000)
        expect(numbers).to_contain_text("epoch 30")


def test_the_speaker_sees_the_plan(site, browser):
    with pages.watched(browser) as page:
        open_deck(page, site / "zh/slides/04_adaline.html")
        with page.expect_popup() as speaker:
            page.keyboard.press("s")
        expect(speaker.value.locator(".speaker-controls-notes")).to_contain_text(
            "教学目标", timeout=pages.PATIENCE_MS
        )


def test_it_prints_a_page_for_each_slide(site, browser):
    with pages.watched(browser) as page:
        page.add_init_script("print = () => document.body.classList.add('printed')")
        open_deck(page, site / "en/slides/four_models.html", "?print-pdf")
        page.locator(".printed").wait_for()
        is_drawn = "all => all.every(canvas => canvas.toDataURL().length > 5000)"
        assert page.locator(".pl-plot").evaluate_all(is_drawn)
        pdf = page.pdf(prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", pdf)) == page.locator(".frame").count() > 20


def test_without_reveal_the_pages_are_written_and_it_says_so(tmp_path, monkeypatch, capsys):
    def offline():
        raise runtime.RuntimeUnavailable("There is no network.")

    course = pages.course_of(tmp_path / "course", "1 + 1", name="04_adaline")
    monkeypatch.setattr(runtime, "get_runtime", lambda: None)
    monkeypatch.setattr(runtime, "get_reveal", offline)
    monkeypatch.setattr(export_course, "__defaults__", (course, None))
    cli.main(["export", str(tmp_path / "site"), "--lang", "en"])
    assert re.search("No slides were written.*no network", capsys.readouterr().err)
    assert (tmp_path / "site/en/04_adaline.html").exists()
    assert not (tmp_path / "site/en/slides").exists()
