"""JupyterLab on a work folder, with settings kept in that folder and not in the user's own."""

import json
import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from jupyterlab.commands import get_user_settings_dir
from jupyterlab.labapp import LabApp

from ..language import get_language
from .files import copy_missing, write_whole
from .location import FONT_FOLDER

FIRST_LESSON = "00_start_here.ipynb"
LOCALES = {"zh": "zh_CN", "en": "en"}
LOOPBACK = ("localhost", "127.0.0.1", "::1")
STYLE_FOLDER = Path(__file__).parent / "lab_style"
OFFLINE = [
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",  # the usual one lists extensions from PyPI
]


def write_settings(folder: Path, language: str) -> None:
    """Start from a copy of the user's settings, so that their theme and shortcuts carry over."""
    copy_missing(Path(get_user_settings_dir()), folder)

    def file(plugin: str) -> Path:
        return folder / "@jupyterlab" / f"{plugin}.jupyterlab-settings"

    settings: dict[str, object] = {
        "translation-extension/plugin": {"locale": LOCALES[language]},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }
    if not file("docmanager-extension/plugin").exists():  # show the glossary, not its source
        viewers = {"defaultViewers": {"markdown": "Markdown Preview"}}
        settings["docmanager-extension/plugin"] = viewers
    for plugin, values in settings.items():
        write_whole(file(plugin), json.dumps(values).encode())


def notebook_to_open(folder: Path, language: str | None) -> str:
    """The one that was in front last time, in `language` if one is given, or else lesson 00."""
    for path in _left_open(folder / ".jupyterlab" / "workspaces"):
        edition, _, name = path.partition("/")
        if language and edition in LOCALES:
            path = f"{language}/{name}"
        if (folder / path).is_file():
            return path
    return f"{language or get_language()}/{FIRST_LESSON}"


def _left_open(workspaces: Path) -> list[str]:
    """The notebooks in the layout that JupyterLab saved last, the one in front first."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        latest = max(workspaces.glob("*.jupyterlab-workspace"), key=os.path.getmtime)
        data = json.loads(latest.read_text(encoding="utf-8"))["data"]
        tabs = [data["layout-restorer:data"]["main"].get("current") or "", *reversed(data)]
        return [tab.removeprefix("notebook:") for tab in tabs if tab.startswith("notebook:")]
    return []


def open_lab(folder: Path, language: str | None, options: list[str]) -> None:
    """Serve `folder` until the user stops it. `options` are JupyterLab's own."""
    own = folder / ".jupyterlab"
    menus = language or get_language()
    settings = own / f"settings-{menus}"  # or a second launch would change the first one's menus
    copy_missing(own / "settings", settings)  # where version 0.1.0 kept the learner's
    write_settings(settings, menus)
    # A "python3" kernel that the user registered elsewhere would not have the course installed.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.environ.setdefault("PYTHONSTARTUP", os.fspath(Path(__file__).with_name("kernel_startup.py")))
    ours = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook_to_open(folder, language))}",
        f"--LabApp.user_settings_dir={settings}",
        f"--LabApp.workspaces_dir={own / 'workspaces'}",
        "--LabApp.custom_css=True",
        *OFFLINE,
    ]
    # Jupyter refuses an option given twice, so the user's takes the place of ours.
    given = {option.partition("=")[0] for option in options}
    ours = [option for option in ours if option.partition("=")[0] not in given]
    server = LabApp.initialize_server([*ours, *options])
    # Where /custom/custom.css and the font that it names are looked for. No option sets this.
    server.static_custom_path[:0] = [os.fspath(STYLE_FOLDER), os.fspath(FONT_FOLDER)]
    # Root is the only user in many containers. Nobody else can reach this server without its token.
    server.allow_root |= server.ip in LOOPBACK and bool(server.identity_provider.token)
    server.start()
