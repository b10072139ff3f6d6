"""Which row of marks.csv belongs to an answer.

A row's key is a digest of the answer's owner, its question and its content. The owner
is the student's ID, or else their number in the course system, or else nobody. Stored
marks depend on the digest staying as it is. If the rubric refers to a figure, the
content includes the code that may have drawn it.

A pair who hand in the same answer under the same ID share one row, which that ID owns.
"""

import hashlib
import json
import math
from pathlib import Path
from typing import Any, NamedTuple

from netlab.homework.teach.assignment import ID_LINE, Assignment
from netlab.homework.teach.course_systems import sender
from netlab.homework.teach.marks_file import Row
from netlab.homework.teach.submission import Submission


class Claim(NamedTuple):
    """A submission's answer to a question, and the key that it has under an owner."""

    key: str
    owner: str
    question: str
    submission: Submission

    @property
    def student(self) -> str:
        """Whom the row names."""
        is_shared = self.owner and self.owner == self.submission.borrowed_id
        return self.owner if is_shared else self.submission.student


def find_claim(
    submission: Submission,
    question: str,
    assignment: Assignment,
    rows: list[Row],
    everyone: list[Submission],
) -> Claim:
    """Return the claim to an answer's marked row, or its unmarked one, or a new one."""
    content = _marked_work(submission, question, assignment)
    partners = [
        each
        for each in _partners(submission, everyone)
        if _marked_work(each, question, assignment) == content
    ]
    found = [
        (Claim(row.key, owner, question, submission), row)
        for each in [submission, *partners]
        for owner, row in _rows_of(each, question, assignment, rows, everyone)
    ]
    marked = [(claim, row) for claim, row in found if row.points is not None]
    if found:
        return (marked or found)[0][0]
    owner = _typed_id(submission) if partners else _owner(submission)
    return Claim(_key(owner, question, content), owner, question, submission)


def _rows_of(
    submission: Submission,
    question: str,
    assignment: Assignment,
    rows: list[Row],
    everyone: list[Submission],
) -> list[tuple[str, Row]]:
    """Return the rows that an answer has, each with its owner, the likeliest first."""
    # A rubric may gain or lose its figure after the marking, so both keys are tried.
    contents = [
        _answer_with_scratch(submission, question),
        _answer_proper(submission, question, assignment),
        _answer_with_code(submission, question, assignment),
    ]

    def owned_by(owner: str) -> list[tuple[str, Row]]:
        keys = [_key(owner, question, each) for each in contents]
        return [(owner, row) for key in keys for row in rows if row.key == key]

    found = owned_by(_owner(submission))
    for earlier in _earlier_owners(submission, rows, everyone):
        found += owned_by(earlier)
    if submission.borrowed_id:
        found += owned_by(submission.borrowed_id)
    has_a_row = bool(found)
    for nobody, row in owned_by(""):  # perhaps this file, before it had an ID
        senders = [each for each in everyone if _has_sent(each, row)]
        resent = any(_same_work(submission, each) for each in senders)
        renamed = not senders and not has_a_row
        if resent or renamed:
            found.append((nobody, row))
    return found


def row_fits(row: Row, claims: list[Claim], everyone: list[Submission]) -> bool:
    """Tell whether a row names the question and the student that its key stands for."""
    if row.question not in ("", claims[0].question):
        return False
    if not row.student:
        return True
    owner = claims[0].owner or Path(row.file or f"{row.student}.ipynb").stem
    if not spells(row.student, owner) and not row.student.endswith(f"_{owner}"):
        return False
    # Namesakes, and files that have no owner, are told apart by the column "file".
    holders = {claim.student for claim in claims}
    senders = [each for each in everyone if _has_sent(each, row)]
    named = {
        each.student
        for each in senders
        if spells(row.student, each.student) or row.student == each.name
    }
    return not named or bool(named & holders)


def file_key(submission: Submission, assignment: Assignment, more: list[str]) -> str:
    """Return a key that changes with any of the work in a file, or with `more`."""
    work = _content(work_done(submission, assignment))
    if submission.fingerprint:
        work = [submission.fingerprint]
    return _key(assignment.title, " ".join(more), work)


def work_done(submission: Submission, assignment: Assignment) -> list[Any]:
    """Return the student's own cells that hold more than an ID or a stub."""
    return [cell for cell in _work(submission) if not assignment.is_stub(cell)]


def _key(owner: str, question: str, content: list[Any]) -> str:
    record = json.dumps([owner, question, content], sort_keys=True)
    # The letter keeps a spreadsheet from reading it as a number.
    return "k" + hashlib.sha256(record.encode()).hexdigest()[:12]


def _owner(submission: Submission) -> str:
    return submission.student_id or submission.number


def _typed_id(submission: Submission) -> str:
    return submission.borrowed_id or submission.student_id


def _marked_work(
    submission: Submission, question: str, assignment: Assignment
) -> list[Any]:
    """Return the content that a mark is for."""
    if assignment.refers_to_figure(question):
        return _answer_with_code(submission, question, assignment)
    return _answer_proper(submission, question, assignment)


def _answer_with_code(
    submission: Submission, question: str, assignment: Assignment
) -> list[Any]:
    """Return an answer, and the student's code above it, which may draw its figure.

    The figure itself would not do: it can differ from one run to the next.
    """
    place = assignment.questions[question]
    beside_answers = {
        id(cell) for cells in submission.answers.values() for cell in cells or []
    }
    code = []
    for step in submission.steps:
        is_above = step.own and not step.edited and step.place < place
        if not is_above or step.cell.cell_type != "code":
            continue
        is_scratch = id(step.cell) in beside_answers
        source = ID_LINE.sub("", step.cell.source).strip()
        if source and not is_scratch and not assignment.is_stub(step.cell):
            code.append(source)
    return [_answer_proper(submission, question, assignment), code]


def _answer_proper(
    submission: Submission, question: str, assignment: Assignment
) -> list[Any]:
    """Return the words and pictures of an answer.

    Code counts only if the question may ask for code, or if there are no words. Where
    no answer was found in its place, any of the student's work may be the answer.
    """
    cells = submission.answers[question]
    if cells is None:
        cells = work_done(submission, assignment)
    model = assignment.cells[assignment.questions[question]]
    words = [cell for cell in cells if cell.cell_type != "code"]
    may_be_code = model.cell_type == "code" or model.metadata.nbgrader.get("task")
    return _content(cells if may_be_code or not words else words)


def _answer_with_scratch(submission: Submission, question: str) -> list[Any]:
    """Return the content that version 1 of marks.csv digests, scratch cells and all."""
    cells = submission.answers[question]
    if cells is not None:
        return _content(cells)
    own = [step for step in submission.steps if step.own]
    own.sort(key=lambda step: (step.place, not step.edited))
    return [step.cell.source for step in own]


def _content(cells: list[Any]) -> list[Any]:
    return [[cell.source.strip(), cell.get("attachments") or {}] for cell in cells]


def _work(submission: Submission) -> list[Any]:
    """Return the student's own cells that hold more than an ID."""
    cells = [step.cell for step in submission.steps if step.own]
    return [cell for cell in cells if ID_LINE.sub("", cell.source).strip()]


def _same_work(one: Submission, other: Submission) -> bool:
    return _content(_work(one)) == _content(_work(other))


def _partners(submission: Submission, everyone: list[Submission]) -> list[Submission]:
    """Return others' graded files with this one's ID, which one of the two borrows."""
    return [
        each
        for each in everyone
        if (submission.borrowed_id or each.borrowed_id)
        and _typed_id(each) == _typed_id(submission)
        and each.student != submission.student
        and each.steps
    ]


def _has_sent(submission: Submission, row: Row) -> bool:
    """Tell whether the row's file is this one, or came from the same account."""
    if submission.number:
        return sender(row.file)[1] == submission.number
    return row.file == submission.file


def _earlier_owners(
    submission: Submission, rows: list[Row], everyone: list[Submission]
) -> list[str]:
    """Return what else the student was called, before an ID was added or corrected."""
    owners = [row.student for row in rows if _has_sent(submission, row)]
    taken = {each.student for each in everyone}
    owners = [owner for owner in owners if owner not in taken]
    # Version 1 of marks.csv has the name where later ones have the number.
    owners += [submission.number, submission.name]
    return [owner for owner in dict.fromkeys(owners) if owner]


def spells(cell: str, student: str) -> bool:
    """Tell whether a cell names a student, as written or as a spreadsheet saves it.

    That may be 123 for the ID 00123, or 2.02701E+11 for a long one.
    """
    if cell.casefold() == student.casefold():
        return True
    try:
        saved, number = float(cell.replace(",", ".")), float(student)
    except ValueError:
        return False
    return math.isclose(saved, number, rel_tol=5e-3 if "E+" in cell else 1e-15)
