"""One page's cells: running those that are asked for, and first those that they depend on."""

import json
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from itertools import count
from typing import Any

from ...exercises import Feedback, record
from ...explorer import Shown, page
from ...explorer.wire import Json
from ...language import entry, set_language, text
from . import outputs, running, upload
from .names import Names, names_in, needed, providers
from .store import PageStore


@dataclass
class Run:
    """What a cell left behind."""

    fingerprint: str
    number: int
    values: dict[str, Any] = field(default_factory=dict)
    views: list[Any] = field(default_factory=list)
    has_failed: bool = False
    was_asked: bool = False


class Session:
    """docs/architecture.md lists the requests that it takes and the events that it `post`s."""

    def __init__(
        self, language: str, post: Callable[[Json], None], output: Callable[[Any], Json]
    ) -> None:
        set_language(language)
        sys.modules["perceptron_lab.tables.upload"] = upload
        self.post, self.output, self.store = post, output, PageStore(post)
        record.use(self.store)
        self.namespace: dict[str, Any] = {"__name__": "__main__"}
        self.runs: dict[str, Run] = {}
        self.numbers = count()
        self.gestures: dict[str, list[Json]] = defaultdict(list)  # to repeat in a remade view
        self.cells: list[Json] = []
        self.names: list[Names] = []
        self.fingerprints: list[str] = []

    def handle(self, request: Json) -> Json:
        self.store.refill(request.get("record", {}))
        if "cells" in request:
            self._read(request["cells"])
        for gesture in request.get("gestures", ()):
            self._pass_on(gesture)
        ids, reply = [cell["id"] for cell in self.cells], {"problem": ""}
        kind = request["kind"]
        if kind != "compare" and request["cell"] in ids:
            place = ids.index(request["cell"])
            if kind != "message" or request["cell"] not in self.runs:
                self._bring_up_to_date(place, is_asked=kind == "run")
            if kind == "message":
                self._recall(place)
                reply = self._pass_on(request["gesture"])
        return {"reply": reply, "fingerprints": dict(zip(ids, self.fingerprints, strict=True))}

    def _read(self, cells: list[Json]) -> None:
        """A cell's fingerprint changes with its code, or that of any cell that it builds on."""
        self.cells, self.names, self.fingerprints = cells, [], []
        for place, cell in enumerate(cells):
            try:
                self.names.append(names_in(cell["source"]))
            except SyntaxError, ValueError:
                self.names.append(names_in(cell.get("original", "")))
            above = providers(self.names, place)
            inherited = [(self.fingerprints[k], cells[k].get("file")) for k in above]
            digest = sha256(json.dumps([cell["source"], inherited]).encode())
            self.fingerprints.append(digest.hexdigest()[:12])

    def _bring_up_to_date(self, place: int, is_asked: bool) -> None:
        above = needed(self.names, place)
        for number in above:
            if self._is_stale(number) and not self.cells[number].get("isStopped"):
                self._run(number)
        if is_asked or self._is_stale(place):
            runs = {(key := self.cells[number]["id"]): self.runs.get(key) for number in above}
            failed = [key for key, run in runs.items() if not run or run.has_failed]
            self._run(place, is_asked, failed[0] if failed else "")

    def _is_stale(self, place: int) -> bool:
        run, cell = self.runs.get(self.cells[place]["id"]), self.cells[place]
        if not run or not run.fingerprint == cell.get("shown") == self.fingerprints[place]:
            return True
        built_on = (self.runs.get(self.cells[k]["id"]) for k in providers(self.names, place))
        return any(other and other.number > run.number for other in built_on)

    def _recall(self, place: int) -> None:
        """Give each name the value that it has here, though a later cell may have run unasked."""
        for cell in self.cells[: place + 1]:
            if run := self.runs.get(cell["id"]):
                self.namespace.update(run.values)

    def _run(self, place: int, is_asked: bool = False, failed_above: str = "") -> None:
        cell, key = self.cells[place], self.cells[place]["id"]
        run = Run(self.fingerprints[place], next(self.numbers), was_asked=is_asked)
        is_new = is_asked or run.fingerprint != cell.get("shown")  # or the page shows it already
        event: Json = {"finished": key, "fingerprint": run.fingerprint}

        def show(value: Any) -> Json:
            if isinstance(value, Shown | upload.Upload):
                run.views.append(value)
            if isinstance(value, Feedback):
                entry = record.read(value.name)
                event["isSolved"] = bool(value) or bool(entry and entry.solved)
                if cell.get("hasHelp"):  # so there is no need to say how to get it
                    value = replace(value, offers=())
            return self.output(value) if is_new else {}

        self.post({"started": key})
        self.store.was_read = False
        earlier = self.runs.pop(key, None)
        self._recall(place)
        if is_asked and earlier and earlier.was_asked and earlier.fingerprint == run.fingerprint:
            self.namespace.update(earlier.values)  # as in a notebook, n = n + 1 counts up
        names, before = self.names[place], dict(self.namespace)
        result = running.run(cell["source"], key, self.namespace, show)
        for name in names.binds & self.namespace.keys():
            if name in names.always_binds or self.namespace[name] is not before.get(name, self):
                run.values[name] = self.namespace[name]
        run.has_failed, self.runs[key] = result.error is not None, run

        repeated = self.gestures.pop(key, [])
        for gesture in [] if is_new else repeated:
            self._pass_on(gesture)
        for number, view in enumerate(run.views):
            view.observe(partial(self._announce, key, run, number))
        if is_new:
            if result.error:
                result.outputs.append(outputs.failure(result.error, cell["source"]))
                event["failedAbove"] = failed_above
            event |= {"outputs": result.outputs, "needs": result.needs}
            event["readsRecord"] = self.store.was_read
        self.post(event)

    def _pass_on(self, gesture: Json) -> Json:
        if gesture["message"]["kind"] != "train":
            self.gestures[gesture["cell"]].append(gesture)
        run = self.runs.get(gesture["cell"])
        if not run or gesture["view"] >= len(run.views):
            return {"problem": text("explorer.script.gone")}
        return run.views[gesture["view"]].receive(gesture["message"])

    def _announce(self, key: str, run: Run, view: int, changes: Json) -> None:
        if self.runs.get(key) is run:
            self.post({"changed": key, "view": view, "changes": changes})


def serve(settings: str, post: Callable[[str], None]) -> Callable[[str], None]:
    """The worker's way in. Requests come as JSON, and events and answers go back packed."""
    chosen = json.loads(settings)
    entry("exercises.advice")["undefined"] = entry("pages.undefined")  # which names no menus

    def output(value: Any) -> Json:
        made = outputs.output(value)
        if "markdown" in made:
            made["html"] = outputs.markdown_as_html(made["markdown"], chosen["formulas"])
        return made

    session = Session(chosen["language"], lambda event: post(page.pack(event)), output)
    return lambda request: session.post(session.handle(json.loads(request)))
