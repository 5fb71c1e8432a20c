"""Typical wrong answers to the exercises, and the claims that the lesson makes."""

import numpy as np
import pytest

from perceptron_lab.explorer.rates import rates_around
from perceptron_lab.figures import digits
from tests.running import Lesson, moved

LESSON = Lesson(__file__)

READ = "read_digits = lambda w, images: {}"
EXAM = """
def exam(X_train, y_train, X_test, y_test):
    return lab.Perceptron(eta=0.5, epochs=100).fit(X_{0}, y_{0}).score(X_{0}, y_{0})
"""

# For each exercise: (the code in its cell, the mistake that the check must name).
MISTAKES = {
    "09-blank-pixel": [("weight = 0", "fades")],
    "09-read": [
        (READ.format("np.where(images @ w[1:] >= 0, 8, 3)"), "forgot_bias"),
        (READ.format("np.where(w[0] + images @ w[1:] > 0, 8, 3)"), "wrong_tie"),
        (READ.format("np.where(w[0] + images @ w[1:] >= 0, 3, 8)"), "swapped"),
        (READ.format("np.where(w[0] + images @ w[1:] >= 0, 1, 0)"), "not_digits"),
        (READ.format("np.where(w[0] + images @ w[1:] >= 0.5, 8, 3)"), "half_on_z"),
    ],
    "09-exam": [(EXAM.format("train"), "scores_training"), (EXAM.format("test"), "trains_on_test")],
    "09-two-pixels": [
        ("pixels = [18, 37]", "too_many"),
        ("pixels = [0, 42]", "blank_pixel"),
        ("pixels = [[5, 2], [3, 2]]", "not_positions"),
        ("pixels = [42, 64]", "not_positions"),
    ],
}


def test_the_numbers_in_the_prose_of_the_digits_lesson():
    names = LESSON.names()
    model, X_test, wrong = names["model"], names["X_test"], names["wrong"]
    assert names["reader"].w_ == pytest.approx(model.w_)
    assert model.history_.errors[[0, 1, 100]].tolist() == [137, 11, 2]
    assert model.predict_proba(X_test[wrong])[:, 1].round(2).tolist() == [0.44, 0.54]
    assert names["accuracy"](X_test, names["y_test"]) == 0.978
    assert names["after_moving"] == [0.889, 0.911, 0.756, 0.578]
    assert model.coef_.argmax() == 42
    assert model.predict(names["X"][:2]).tolist() == [8, 3]


def test_no_rate_makes_two_pixels_enough():
    view = LESSON.explorers()[0]
    runs = (moved(view, eta=eta).model.history_ for eta in rates_around(view.eta))
    assert min(history.errors.min() for history in runs) >= 25


def test_only_the_test_score_grows_with_the_training_set():
    training, test = LESSON.names()["medians"].T
    assert (training == 1).all() and (np.diff(test) > 0).all()
    assert test[0] == pytest.approx(0.75, abs=0.05)


@pytest.mark.parametrize("count", [0, 1, 30])
def test_any_number_of_mistakes_can_be_shown(count):
    names = LESSON.names()
    figure = digits.verdicts(names["model"], names["X"][:count], names["train"].y[:count])
    assert len(figure.axes) == min(count, digits.MOST_VERDICTS)
    assert figure._repr_png_().startswith(b"\x89PNG")


FILM = """
from perceptron_lab import LogisticRegression, datasets
from perceptron_lab.figures import digits
data = datasets.digits()
model = LogisticRegression(eta=0.002, epochs=30).fit(data.X / 16, data.y)
film = digits.weight_film(model)
"""


def assert_the_film_follows_its_slider(page):
    exec(FILM, names := {})
    history = names["model"].history_
    page.locator(".pl-film input").fill("11")
    page.locator(".pl-film input").press("ArrowRight")
    caption = page.locator(".pl-film output").text_content()
    assert caption == f"epoch 12\n{history.errors[12]} misclassified"
    drawn = page.locator(".pl-film canvas").evaluate(
        "canvas => [...canvas.getContext('2d').getImageData(0, 0, 8, 8).data]"
    )
    share = history.weights[12, 1:] / abs(history.weights[:, 1:]).max()
    shade = np.sign(share) * np.sqrt(abs(share))
    assert drawn == pytest.approx(digits.SIGNED((shade + 1) / 2).ravel() * 255, abs=3)


def test_the_film_can_be_scrubbed_in_jupyterlab(browser, lab):
    notebook = lab.new(browser.new_page(), FILM + "film")
    notebook.run_all()
    assert_the_film_follows_its_slider(notebook.page)
    notebook.close()


def test_the_film_can_be_scrubbed_in_a_plain_page(browser):
    exec(FILM, names := {})
    with browser.new_page() as page:
        page.set_content(names["film"]._repr_html_())
        assert_the_film_follows_its_slider(page)
