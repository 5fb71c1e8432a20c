"""A whole class: read every file, mark each hand-in, and flag what a teacher should look at."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import LifoQueue
from threading import Lock
from typing import Any

from tqdm import tqdm

from ..course.runtime import get_runtime
from ..homework import rules
from ..homework.student import identity
from ..language import text
from .files import File, MarkingError, files_in
from .handin import HandIn, Unreadable, read
from .judging import NEEDS_A_LOOK, Judge, Marked
from .programs import UNPARSEABLE
from .roster import Student, numbers_in, read_roster
from .sandbox import Reply, Sandbox

MOST_AT_ONCE = 4
SHORTEST_PROSE = 20  # characters; two students may well both write "I don't know"
MOST_NAMED = 6  # other students in one flag


@dataclass
class Marks:
    marked: list[Marked]
    unread: list[File]
    students: dict[str, Student]  # by identity: the roster, and anyone else who handed in

    def student_of(self, marked: Marked) -> Student:
        return self.students.get(identity(marked.work.student), Student(""))

    def files_named_for(self) -> dict[str, list[str]]:
        """Files that bear a student's number but gave them no marks."""
        named = defaultdict(list)
        files = [(file.name, "") for file in self.unread]
        for name, owner in files + [(m.hand_in.file, m.work.student) for m in self.marked]:
            for student in set(map(identity, numbers_in(name, self.students, None))) - {
                identity(owner)
            }:
                named[student].append(name)
        return named


def mark(source: Path, roster_file: Path | None = None, accepted: Collection[str] = ()) -> Marks:
    hand_ins, unread = _read_all(source)
    typed = {identity(h.number): Student(h.number) for h in hand_ins if h.number}
    roster = read_roster(roster_file, typed) if roster_file else {}
    lengths = Counter(len(student.number) for student in typed.values()).most_common(1)
    length, known = lengths[0][0] if lengths and not roster else None, typed | roster
    named = {h.file: numbers_in(h.file, known, length) for h in hand_ins}

    copies: dict[Hashable, list[HandIn]] = defaultdict(list)
    for hand_in in hand_ins:  # a copy under another student's number is a hand-in of its own
        others = [] if _agree(hand_in, named) else named[hand_in.file]
        copies[*hand_in.cells, *others].append(hand_in)
    results = _mark_all([first for first, *_ in copies.values()], named, accepted)
    for one, (_, *rest) in zip(results, copies.values(), strict=True):
        if rest and isinstance(one, Marked):
            one.flags.append(text("marking.flags.copies", others=_listed([h.file for h in rest])))
    marked = [one for one in results if isinstance(one, Marked)]
    unread += [one for one in results if isinstance(one, File)]
    marked.sort(key=lambda m: (m.hand_in.homework, not m.work.student, m.work.student))
    for one in marked:
        one.flags += _own_flags(one, named, roster)
    _flag_likenesses(marked)
    seen = {identity(m.work.student): Student(m.work.student) for m in marked if m.work.student}
    return Marks(marked, unread, roster | {s: seen[s] for s in sorted(seen) if s not in roster})


def _read_all(source: Path) -> tuple[list[HandIn], list[File]]:
    hand_ins, unread = [], []
    for file in files_in(source):
        try:
            hand_ins.append(read(file))
        except Unreadable as reason:
            unread.append(File(file.name, problem=str(reason)))
    if not hand_ins:
        reasons = [f"{file.name}: {file.problem}" for file in unread[:MOST_NAMED]]
        raise MarkingError("\n".join([text("marking.errors.nothing", path=source), *reasons]))
    return hand_ins, unread


def _agree(hand_in: HandIn, named: dict[str, list[str]]) -> bool:
    in_name = named[hand_in.file]
    return not in_name or identity(hand_in.number) in map(identity, in_name)


def _mark_all(
    hand_ins: list[HandIn], named: dict[str, list[str]], accepted: Collection[str]
) -> list[Marked | File]:
    """In threads, so that one student's endless loop does not hold up the rest."""
    runtime, idle = get_runtime(), LifoQueue[Sandbox]()
    turn = Lock()  # checks redirect stdout and warnings, so only the waiting is done side by side
    sandboxes = [Sandbox(runtime) for _ in range(min(os.cpu_count() or 1, MOST_AT_ONCE))]
    for sandbox in sandboxes:
        idle.put(sandbox)

    def run(*job: Any) -> Reply:
        turn.release()
        sandbox = idle.get()
        try:
            return sandbox.run(*job)
        finally:
            idle.put(sandbox)
            turn.acquire()

    def mark_one(hand_in: HandIn) -> Marked | File:
        number = hand_in.number or next(reversed(named[hand_in.file]), "")
        with turn:
            try:
                work = hand_in.kind(number, **hand_in.settings)
            except TypeError, ValueError:  # their own first cell failed in the same way
                work = hand_in.kind(number)
            try:
                return Judge(hand_in, work, run, accepted).mark()
            except (ArithmeticError, *UNPARSEABLE) as error:  # one hand-in must not stop a class
                return File(hand_in.file, problem=text("marking.unread.strange", error=error))

    pool = ThreadPoolExecutor(len(sandboxes))
    try:
        shown = "{desc} {n}/{total} |{bar}| {elapsed}"
        done = pool.map(mark_one, hand_ins)
        return list(tqdm(done, text("marking.progress"), len(hand_ins), bar_format=shown))
    finally:
        pool.shutdown(cancel_futures=True)
        for sandbox in sandboxes:
            sandbox.close()


def _own_flags(
    marked: Marked, named: dict[str, list[str]], roster: dict[str, Student]
) -> Iterator[str]:
    hand_in, student = marked.hand_in, marked.work.student
    if not hand_in.number:
        yield text(f"marking.flags.{'number_from_name' if student else 'no_number'}")
    elif not _agree(hand_in, named):
        yield text("marking.flags.other_name", number=named[hand_in.file][-1])
    if roster and student and identity(student) not in roster:
        yield text("marking.flags.not_on_roster")
    for task, outcome in enumerate(marked.outcomes.values(), start=1):
        if outcome.kind in NEEDS_A_LOOK:
            yield f"{text('homework.task', number=task)} {outcome.said}"


def _flag_likenesses(marked: list[Marked]) -> None:
    def prose(one: Marked, task: int) -> str:
        words = "".join(one.hand_in.prose(task).replace(text("marking.picture"), "").split())
        return words.casefold() if len(words) >= SHORTEST_PROSE else ""

    def code(one: Marked) -> str:
        return "" if one.outcomes["code"].kind == "blank" else one.outcomes["code"].code

    for group in _groups(marked, lambda one: identity(one.work.student)):
        for one in group:
            files = [other.hand_in.file for other in group if other is not one]
            one.flags.append(text("marking.flags.repeated", others=_listed(files)))
    likenesses: dict[str, Callable[[Marked], str]] = {
        "same_code": code,
        "same_working": lambda one: prose(one, 1),
        "same_explanation": lambda one: prose(one, 4),
    }
    for flag, feature in likenesses.items():
        for group in _groups(marked, feature):
            names = [one.work.student or one.hand_in.file for one in group]
            for one, own in zip(group, names, strict=True):
                if others := [name for name in dict.fromkeys(names) if name != own]:
                    one.flags.append(text(f"marking.flags.{flag}", others=_listed(others)))
    for group in _groups(marked, lambda one: "everyone"):
        [(usual, _)] = Counter(one.work.rule for one in group).most_common(1)
        is_asked = any(one.hand_in.asks_for_reading for one in group)
        for one in group:
            if one.work.rule != usual:
                rule = rules.named([one.work.rule])
                one.flags.append(text("marking.flags.other_rule", name=rule))
            if is_asked and not one.hand_in.asks_for_reading:
                one.flags.append(text("marking.flags.first_release"))


def _groups(marked: list[Marked], feature: Callable[[Marked], str]) -> list[list[Marked]]:
    """Two or more hand-ins of one homework that have the same feature."""
    groups = defaultdict(list)
    for one in marked:
        groups[one.hand_in.homework, feature(one)].append(one)
    return [group for (_, shared), group in groups.items() if shared and len(group) > 1]


def _listed(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + f" … ({len(names)})" * (len(names) > MOST_NAMED)
