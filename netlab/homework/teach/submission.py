"""A student's file, laid over the assignment: whose it is, and what is where."""

import ast
import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbgrader import utils

from netlab.homework.personal import plain_id
from netlab.homework.teach.assignment import (
    ID_LINE,
    MAX_BYTES,
    Assignment,
    digest,
    is_test,
    is_written,
    read_notebook,
)
from netlab.homework.teach.course_systems import Sender, read_name
from netlab.homework.teach.order import Found, Step, in_order
from netlab.homework.teach.students import Student


@dataclass(eq=False)
class Submission:
    """`flags` holds a sentence for each word of the status."""

    #: Its path within the download.
    file: str
    sender: Sender = field(default_factory=Sender)
    #: The ID that was typed, unless the roster shows that the sender's is another.
    student_id: str = ""
    #: The ID that was typed, if it is not the sender's. A pair may share one.
    borrowed_id: str = ""
    steps: list[Step] = field(default_factory=list)
    #: The cells of each written answer; None if its place was not found.
    answers: dict[str, list[Any] | None] = field(default_factory=dict)
    flags: dict[str, str] = field(default_factory=dict)
    #: Whose it is on the roster: one student, or a team.
    owners: list[Student] = field(default_factory=list)
    #: Whether its run met trouble that may have come from outside.
    will_run_again: bool = False
    #: A digest of the file, if it has no steps by which to tell it from the next.
    fingerprint: str = ""

    @property
    def name(self) -> str:
        return self.sender.name

    @property
    def known_as(self) -> str:
        """The name on the roster, or else the one in the file's name."""
        return "; ".join(owner.name for owner in self.owners) or self.name

    @property
    def number(self) -> str:
        return self.sender.number

    @property
    def student(self) -> str:
        """The ID in the notebook, or else the best name that the file gives."""
        account = "_".join(filter(None, [self.name, self.number]))
        return self.student_id or account or Path(self.file.replace("/", "_")).stem


def read_submission(
    path: Path, assignment: Assignment, file: str = "", system: str = ""
) -> Submission:
    """Read any file. One that cannot be graded has no steps, and a flag says why.

    `file` is its path within a download, and `system` is where that came from.
    """
    file = file or path.name
    submission = Submission(file, read_name(file, system))
    if submission.sender.late:
        submission.flags["late"] = "Canvas says that this was handed in late."
    try:
        notebook = read_notebook(path)
    except (ValueError, OSError) as error:
        submission.flags["unreadable"] = f"Not graded: {error}."
        submission.fingerprint = _fingerprint(path)
        return submission
    submission.student_id = _student_id(notebook.cells)

    for cell in notebook.cells:
        cell.pop("outputs", None)  # they can be large, and are made afresh

    found = _place(notebook.cells, assignment)
    own = [each.own for each in found if each.own]
    source = enumerate(assignment.cells)
    given = {i for i, cell in source if not utils.is_solution(cell)}
    missing = given - {each.original for each in found}
    # With no title to go by, a few cells prove nothing: assignments share some.
    title = _metadata(notebook, "netlab").get("assignment")
    if title != assignment.title and (title or len(missing) > 2 / 3 * len(given)):
        what = f"is {title!r:.80}" if title else "lacks most of the assignment's cells"
        submission.flags["wrong assignment"] = f"Not graded: this notebook {what}."
        submission.fingerprint = _fingerprint(path)
        return submission

    submission.steps = in_order(found, assignment)
    work = [
        step
        for step in own
        if step.cell.source.strip() and not assignment.is_stub(step.cell)
    ]
    blank = not any(ID_LINE.sub("", step.cell.source).strip() for step in work)
    answers = _written_answers(own, work, assignment)
    submission.answers = {q: [] if blank else cells for q, cells in answers.items()}

    if blank:
        submission.flags["blank"] = "Nothing has been answered."
    elif assignment.needs_id and not submission.student_id:
        submission.flags["no ID"] = "Without STUDENT_ID, the personal questions fail."
    altered = missing | {step.place for step in own if step.edited}
    # What comes after the last test cannot bear on the points.
    tests = [i for i, cell in enumerate(assignment.cells) if is_test(cell)]
    altered = {i for i in altered if i <= max(tests, default=-1)}
    count = sum(assignment.cells[i].cell_type == "code" for i in altered)
    if count:
        note = f"{count} given cell(s) were changed or missing; the source's were used."
        submission.flags["restored"] = note
    for step in work:
        name = _metadata(step.cell, "nbgrader").get("grade_id")
        model = assignment.cells[step.place]
        is_model = name and name == _metadata(model, "nbgrader").get("grade_id")
        if is_model and model.cell_type == "code" != step.cell.cell_type:
            submission.flags["not code"] = f"The cell {name} is text, so was not run."
    return submission


def _fingerprint(path: Path) -> str:
    if not path.is_file():
        return ""
    try:
        with path.open("rb") as file:
            return hashlib.sha256(file.read(MAX_BYTES)).hexdigest()
    except OSError:
        return ""


def _written_answers(
    own: list[Step], work: list[Step], assignment: Assignment
) -> dict[str, list[Any] | None]:
    """Return each answer's cells: none if it is surely blank, None if it may not be."""
    places = {}
    for question, i in assignment.questions.items():
        if is_written(assignment.cells[i]):
            # An answer that has lost its metadata is known only by the question above.
            above = i > 0 and not utils.is_solution(assignment.cells[i - 1])
            after_question = above and not utils.is_task(assignment.cells[i])
            places[question] = {i - 1, i} if after_question else {i}
    taken = set().union(*places.values())
    strays = any(s.place not in taken and s.cell.cell_type != "code" for s in work)
    answers: dict[str, list[Any] | None] = {}
    for question, here in places.items():
        cells = [step.cell for step in work if step.place in here and not step.edited]
        surely_blank = not strays and any(step.place in here for step in own)
        answers[question] = cells if cells or surely_blank else None
    return answers


def _metadata(owner: Any, key: str) -> dict[str, Any]:
    metadata = owner.get("metadata")
    entry = metadata.get(key) if isinstance(metadata, dict) else None
    return entry if isinstance(entry, dict) else {}


def _place(cells: list[Any], assignment: Assignment) -> list[Found]:
    """Return which of the source's cells each one is, and whether it is the student's.

    A cell is known by its nbgrader name or, if it is a given cell, by its text. Every
    cell but an unchanged given one is the student's own.
    """
    released = assignment.released.cells
    names = [_metadata(cell, "nbgrader").get("grade_id") for cell in released]
    texts = [
        [] if utils.is_solution(cell) else [cell.source.split(), model.source.split()]
        for cell, model in zip(released, assignment.cells, strict=True)
    ]
    # A source may list the digests of the wordings that were handed out before.
    reworded = {
        earlier: i
        for i, model in enumerate(assignment.cells)
        for earlier in _metadata(model, "netlab").get("formerly", [])
    }
    notebook: list[Found] = []
    found: set[int] = set()
    place = -1
    for cell in cells:
        name, text = _metadata(cell, "nbgrader").get("grade_id"), cell.source.split()
        if digest(cell) in reworded:
            text = released[reworded[digest(cell)]].source.split()
        known = [i for i, each in enumerate(names) if name and each == name]
        known = known or [i for i, each in enumerate(texts) if text and text in each]
        first = next((i for i in known if i not in found), None)
        if first is not None:
            place = first
            found.add(place)
        as_released = _metadata(cell, "netlab").get("given") == digest(cell)
        own = None
        if not as_released and not any(text in texts[i] for i in known):
            given = first is not None and bool(texts[first])
            own = Step(cell, True, place, given and cell.cell_type == "code")
        original = known[0] if first is None and known else first
        notebook.append(Found(original, own))
    return notebook


def _student_id(cells: list[Any]) -> str:
    """Return the ID that the notebook sets last, without running anything."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    for text in reversed(ID_LINE.findall(code)):
        try:
            value = ast.literal_eval(text.strip()[:200])
        except (ValueError, SyntaxError, TypeError):
            continue
        if isinstance(value, str | int) and plain_id(value):
            return plain_id(value)
    return ""
