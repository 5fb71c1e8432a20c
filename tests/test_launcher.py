"""The perceptron-lab command: copying the notebooks, and opening them in JupyterLab."""

import json
import os
import re
import stat
import subprocess
import sys
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from perceptron_lab.course import cli
from perceptron_lab.course.editions import outdated
from perceptron_lab.course.files import copy_missing, visible_files
from perceptron_lab.course.location import NOTEBOOKS
from tests import jupyterlab

LOCALE_FILE = "lab/user-settings/@jupyterlab/translation-extension/plugin.jupyterlab-settings"


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def write(path, words):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(words, encoding="utf-8")


@pytest.fixture
def course(tmp_path):
    for name in ["en/00.ipynb", "en/01.ipynb", "zh/solutions/00.ipynb"]:
        write(tmp_path / "course" / name, name)
    return tmp_path / "course"


def test_copies_the_whole_course_and_says_where(tmp_path, capsys):
    work = tmp_path / "张 三" / "机器 学习"
    cli.main(["--copy-only", "--dir", str(work), "--lang", "zh"])
    assert f"你的笔记本在 {work}" in capsys.readouterr().out
    assert contents(work) == {n: (NOTEBOOKS / n).read_bytes() for n in visible_files(NOTEBOOKS)}
    for language in ("zh", "en"):
        for name in ("00_start_here.ipynb", "solutions/00_start_here.ipynb", "glossary.md"):
            assert (work / language / name).is_file()


def test_the_default_folder_is_under_the_current_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main(["--copy-only"])
    assert (tmp_path / "perceptron-lab-work/zh/glossary.md").is_file()


def test_an_upgrade_adds_lessons_and_leaves_work_untouched(course, tmp_path):
    work = tmp_path / "work"
    copy_missing(course, work)
    write(work / "en/00.ipynb", "my answers")
    (work / "en/01.ipynb").rename(work / "en/first try.ipynb")
    before = contents(work)
    write(course / "en/00.ipynb", "a revised lesson")
    write(course / "en/02.ipynb", "a new lesson")
    write(course / "en/.ipynb_checkpoints/00-checkpoint.ipynb", "an author's leftovers")
    copy_missing(course, work)
    added = {Path("en/01.ipynb"): b"en/01.ipynb", Path("en/02.ipynb"): b"a new lesson"}
    assert contents(work) == before | added


def test_a_read_only_course_gives_writable_copies(course, tmp_path):
    for path in course.rglob("*"):
        path.chmod(0o555)
    copy_missing(course, tmp_path / "work")
    assert all(path.stat().st_mode & stat.S_IWUSR for path in (tmp_path / "work").rglob("*"))


def test_an_interrupted_copy_leaves_no_half_notebook(course, tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def stop_half_way(path, content):
        write_bytes(path, content[:3])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", stop_half_way)
        copy_missing(course, tmp_path / "work")
    assert contents(tmp_path / "work") == {}
    copy_missing(course, tmp_path / "work")
    assert contents(tmp_path / "work") == contents(course)


def test_a_file_in_place_of_the_folder_is_named_and_kept(tmp_path):
    write(tmp_path / "essay", "mine")
    with pytest.raises(SystemExit, match="(?s)essay.*choose another folder"):
        cli.main(["--lang", "en", "--copy-only", "--dir", str(tmp_path / "essay")])
    assert contents(tmp_path) == {Path("essay"): b"mine"}


@pytest.mark.parametrize("slip", [["--lang", "fr"], ["--copy-only", "--dri=x"], ["export"]])
def test_a_mistyped_command_writes_nothing(slip, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        cli.main(slip)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    "name, words",
    [
        ("zh_CN.UTF-8", "工作文件夹"),
        ("Chinese (Simplified)_China.936", "工作文件夹"),
        ("C", "work"),
    ],
)
def test_the_default_language_is_the_systems(name, words, monkeypatch, capsys):
    monkeypatch.setattr(cli.locale, "setlocale", lambda category: name)
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    assert words in capsys.readouterr().out


def test_chinese_can_be_redirected_in_a_western_code_page(tmp_path):
    command = [sys.executable, "-m", "perceptron_lab.course", "--copy-only", "--lang", "zh"]
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*command, "--dir", tmp_path / "张 三"], env=western)
    assert "你的笔记本在" in printed.decode("utf-8")


@pytest.fixture
def returning(tmp_path):
    """A work folder with an edited notebook of the first release, and an edited one of today's."""
    work = tmp_path / "work"
    old = json.loads((Path(__file__).parent / "released/00_start_here.ipynb").read_bytes())
    old["cells"][1]["source"] = "my answer"
    write(work / "en/00_start_here.ipynb", json.dumps(old))
    new = json.loads((NOTEBOOKS / "en/01_mp_neuron.ipynb").read_bytes())
    new["cells"][1]["source"] = "my answer"
    new["cells"][2] = {"id": "0b1c2d3e-mine", "cell_type": "markdown", "source": "", "metadata": {}}
    write(work / "en/01_mp_neuron.ipynb", json.dumps(new))
    write(work / "en/notes.ipynb", "my own")
    return work


def test_older_copies_are_named_and_updated_only_when_asked(returning, capsys):
    before, command = contents(returning), ["--lang", "en", "--copy-only", "--dir", str(returning)]
    cli.main(command)
    assert "newer edition than your copy: 00_start_here\n" in capsys.readouterr().out
    assert before.items() <= contents(returning).items()

    lesson = Path("en/00_start_here.ipynb")
    for turn in (1, 2):  # on the same day
        (returning / lesson).write_bytes(before[lesson])
        cli.main([*command, "--update"])
        kept = sorted(returning.glob("earlier/*"))
        assert [contents(folder) for folder in kept] == [{lesson: before[lesson]}] * turn
        assert str(kept[-1]) in capsys.readouterr().out
    assert (before | {lesson: (NOTEBOOKS / lesson).read_bytes()}).items() <= contents(
        returning
    ).items()
    cli.main(command)
    assert "newer edition" not in capsys.readouterr().out


@pytest.mark.parametrize("stopped_in", ["rename", "write_bytes"])
def test_an_interrupted_update_loses_nothing_and_can_be_finished(
    stopped_in, returning, monkeypatch
):
    before, command = contents(returning), ["--copy-only", "--dir", str(returning)]
    cli.main(command)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, stopped_in, Mock(side_effect=KeyboardInterrupt))
        cli.main([*command, "--update"])
    cli.main([*command, "--update"])
    assert set(before.values()) <= set(contents(returning).values())
    assert not outdated(NOTEBOOKS, returning) and (returning / "en/00_start_here.ipynb").exists()


@contextmanager
def launched(folder, *options):
    """Run the command for a user whose Jupyter settings are in folder/config. Gives its link."""
    port, work = jupyterlab.free_port(), folder / "张 三" / "机器 学习"
    command = [sys.executable, "-m", "perceptron_lab.course", "--dir", work, *options]
    command += [f"--port={port}", "--no-browser", "--expose-app-in-browser"]
    own = {"JUPYTER_CONFIG_DIR": f"{folder}/config", "JUPYTER_RUNTIME_DIR": f"{folder}/runtime"}
    with (folder / "log").open("wb") as log:
        server = subprocess.Popen(
            command, cwd=folder, env=os.environ | own, stdin=subprocess.DEVNULL, stderr=log
        )
    try:
        jupyterlab.wait_for_port(port, server)
        with pytest.raises(urllib.error.HTTPError, match="403"):  # the token is needed
            urllib.request.urlopen(f"http://127.0.0.1:{port}/api/contents")
        printed = (folder / "log").read_text(encoding="utf-8")
        yield re.search(r"http://127\.0\.0\.1:\d+/\S+token=\w{20,}", printed)[0]
    finally:
        server.terminate()
        server.wait(30)


@pytest.mark.parametrize("language, theirs, menu", [("zh", "en", "文件"), ("en", "zh_CN", "File")])
def test_opens_lesson_00_in_the_chosen_language(language, theirs, menu, browser, tmp_path):
    write(tmp_path / "config" / LOCALE_FILE, json.dumps({"locale": theirs}))
    settings = contents(tmp_path / "config/lab")
    with launched(tmp_path, "--lang", language) as link, browser.new_page() as page:
        other = tmp_path / "other"
        other.mkdir()
        work = ["--dir", tmp_path / "张 三" / "机器 学习"]
        with launched(other, *work, "--lang", theirs[:2]):  # a second launch leaves the menus alone
            pass
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto(link)
        notebook = jupyterlab.Notebook(page)
        opened = page.evaluate("jupyterapp.shell.currentWidget.context.path")
        assert opened == f"{language}/00_start_here.ipynb"
        assert page.locator(".lm-MenuBar-itemLabel").first.inner_text() == menu

        notebook.run_all()
        page.locator(".pl-epoch").first.wait_for(state="attached")
        # Older JupyterLab draws only the cells in view, and Run All has scrolled to this one.
        illustration = "document.querySelector('.jp-MarkdownOutput img')?.naturalWidth"
        assert page.wait_for_function(illustration).json_value() > 500

        assert "Perceptron Lab Sans" in page.evaluate("getComputedStyle(document.body).fontFamily")
        loaded = "async () => (await document.fonts.load('1em Perceptron Lab Sans', '感')).length"
        assert page.evaluate(loaded) == 1
        local = r"attachment:|(blob:)?http://127\.0\.0\.1:"
        assert not [url for url in requests if not re.match(local, url)]
        assert not [url for url in requests if re.search("/lab/api/(news|update)", url)]
    assert contents(tmp_path / "config/lab") == settings


@pytest.mark.skipif(getattr(os, "geteuid", lambda: 1)(), reason="only root is refused")
def test_root_is_still_refused_without_a_token(tmp_path):
    command = [sys.executable, "-m", "perceptron_lab.course", "--dir", tmp_path, "--no-browser"]
    command += [f"--port={jupyterlab.free_port()}", "--IdentityProvider.token="]
    own = {"JUPYTER_CONFIG_DIR": f"{tmp_path}/config", "JUPYTER_RUNTIME_DIR": f"{tmp_path}/runtime"}
    ended = subprocess.run(command, env=os.environ | own, capture_output=True, timeout=120)
    assert ended.returncode and b"--allow-root" in ended.stderr
