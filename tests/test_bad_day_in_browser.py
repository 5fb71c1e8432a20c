"""A beginner's bad day in the Chinese edition, in the JupyterLab that the command starts."""

import nbformat
from playwright.sync_api import expect

from tests import jupyterlab
from tests.test_launcher import launched
from tests.test_released import NOTEBOOKS as RELEASED

LESSON = "zh/02_perceptron.ipynb"
CELLS = [
    code.replace('start_lesson("en")', 'start_lesson("zh")')
    for code in RELEASED["untouched"]["02_perceptron"]
]
GOAL = CELLS.index('check("02-bad-start", race)')
SPARE = len(CELLS)
RATE, SLIDER = (f".jp-mod-active .pl-eta {part}" for part in (".pl-readout", "[type=range]"))
ENDLESS = 'def f(k, d):\n    while True:\n        k += 1\n\ncheck("02-line-to-weights", f)'


def said(notebook, index, code=None):
    """Run a cell, and give all the plain text of its output."""
    notebook.run(index, code)
    return output(notebook, index)


def output(notebook, index):
    return notebook.page.evaluate(
        """index => jupyterapp.shell.currentWidget.content.widgets[index].model.toJSON().outputs
            .map(output => output.data?.['text/plain'] ?? output.ename).join('\\n')""",
        index,
    )


def test_a_bad_day_in_a_released_notebook(browser, tmp_path):
    cells = [nbformat.v4.new_code_cell(code) for code in [*CELLS, ""]]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    (path := tmp_path / "张 三" / "机器 学习" / LESSON).parent.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)

    with launched(tmp_path, "--lang", "zh") as link, browser.new_page() as page:
        page.goto(link)
        jupyterlab.Notebook(page)
        with page.expect_response(
            lambda response: (
                "/api/workspaces/" in response.url
                and f'"current":"notebook:{LESSON}"' in (response.request.post_data or "")
            )
        ):
            page.evaluate(
                "async path => { await jupyterapp.commands.execute('docmanager:open', {path}) }",
                LESSON,
            )
        notebook = jupyterlab.Notebook(page)
        notebook.run_all()
        assert "尚未作答" in output(notebook, GOAL)
        notebook.edit(GOAL - 1)
        page.locator(RATE).fill("0.052")  # which is not on the slider, so Python is asked
        page.keyboard.press("Enter")
        expect(page.locator(SLIDER)).to_have_attribute("aria-valuetext", "0.052")
        assert "正确" in said(notebook, GOAL)

        assert "已被停止" in said(notebook, SPARE, ENDLESS)
        assert said(notebook, SPARE, "[1，0，1，1]").count("全角") == 1
        assert "02-bad-start" in said(notebook, SPARE, 'hint("02-bad-strat")')

        notebook.edit(GOAL - 1)
        notebook.command("notebook:delete-cell")
        assert "撤销单元格操作" in said(notebook, SPARE - 1, "del race; race")
        page.locator(".lm-MenuBar-itemLabel", has_text="编辑").click()
        page.locator(".lm-Menu-itemLabel", has_text="撤销单元格操作").click()
        assert "Explorer" in said(notebook, GOAL - 1)

    with launched(tmp_path) as link, browser.new_page() as page:  # the next day
        page.goto(link)
        page.wait_for_function(
            "path => window.jupyterapp?.shell.currentWidget?.context?.path === path", arg=LESSON
        )
        notebook = jupyterlab.Notebook(page)
        assert "运行选中单元格上方的所有单元格" in said(notebook, GOAL)
        code = "from perceptron_lab import progress\nprogress()"
        assert "[第 02b 课](02b_the_line_it_learns.ipynb) | 1 / " in said(notebook, SPARE, code)

        notebook.edit(GOAL)
        notebook.command("notebook:run-all-above")
        assert "正确。 上面的演示器已恢复" in said(notebook, GOAL)
        notebook.edit(GOAL - 1)
        expect(page.locator(RATE)).to_have_value("0.052")
