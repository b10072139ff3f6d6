"""A marker's changes to a grade, from marking.html or typed into adjustments.csv."""

from collections import defaultdict
from pathlib import Path

from netlab.homework.teach.agreement import require_agreement, standing
from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.course_systems import sender
from netlab.homework.teach.files import write_whole
from netlab.homework.teach.keys import file_key, spells
from netlab.homework.teach.marks_file import MarksFile, Row
from netlab.homework.teach.scoring import Grade
from netlab.homework.teach.submission import Submission

FILE, HEADER = "adjustments.csv", "student,file,change,question,points,reason"
# Each change, and how the student is told of it. They are made in this order.
CHANGES = {
    "override": "{question} was set to {points:g}",
    "score": "The score was set to {points:g}",
    "penalty": "A penalty of {points:g}",
    "bonus": "A bonus of {points:g}",
    "accept": "Accepted",
}
# These words of a status come from the marking, and not from the file.
FROM_MARKING = ("to mark", "adjusted", "accepted", "lapsed")


def typed_adjustments(folder: Path) -> list[Row]:
    return MarksFile(folder / FILE, known_by="change").rows


def offer_file(folder: Path) -> None:
    """Start adjustments.csv with its header, unless it is there."""
    if not (folder / FILE).exists():
        write_whole(folder / FILE, f"\ufeff{HEADER}\r\n".encode())


def troubles(submission: Submission) -> list[str]:
    """Return the words of a file's status that are about the file."""
    words = [flag for flag in submission.flags if flag not in FROM_MARKING]
    return [*words, "to run again"] if submission.will_run_again else words


def key_for(change: str, submission: Submission, assignment: Assignment) -> str:
    """Return a digest of what a change is a judgement of. It lapses if that changes."""
    if change in ("penalty", "bonus"):
        return ""
    status = sorted(troubles(submission)) if change == "accept" else []
    return file_key(submission, assignment, status)


class Adjustments:
    """`rows` has those that stand, by file, change and question."""

    def __init__(
        self, rows: list[Row], grades: list[Grade], assignment: Assignment
    ) -> None:
        self.grades, self.assignment = grades, assignment
        found: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
        lapsed: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
        for row in rows:
            _check(row, assignment)
            files = _files(row, [grade.submission for grade in grades])
            fitting = [
                each
                for each in files
                if row.key in ("", key_for(row.change, each, assignment))
            ]
            # To accept two files is to choose neither, so that is not passed on.
            if row.change == "accept" and len(fitting) > 1:
                fitting = []
            for each in fitting:
                found[each.file, row.change, row.question].append(row)
            if not fitting:
                for file in [each.file for each in files] or [row.file]:
                    lapsed[file, row.change, row.question].append(row)
        self.rows = {what: standing(rows) for what, rows in found.items()}
        for group in self.rows.values():
            _require_typed_once(group)
        require_agreement(self.rows.values())
        #: Those for work that has changed or gone, unless they were made again.
        self.lapsed = {
            what: standing(rows)[0]
            for what, rows in lapsed.items()
            if what not in found and _reason(standing(rows))
        }
        #: Their rows, of which one may have lapsed for several files.
        self.unused = {row.version: row for row in self.lapsed.values()}.values()

    def apply(self) -> None:
        by_file = {grade.submission.file: grade for grade in self.grades}
        for what in sorted(self.rows, key=lambda what: list(CHANGES).index(what[1])):
            # A row with no reason is one that a marker has withdrawn.
            made = [row for row in self.rows[what] if row.comment]
            if made:
                self._make(made[0], _reason(made), by_file[what[0]])
        for file, change, question in self.lapsed:
            if file in by_file:
                name = f"{change} {question}".strip()
                note = (
                    f'"{name}" no longer applies: the file or its status has changed.'
                )
                _add_note(by_file[file].submission, "lapsed", note)

    def _make(self, row: Row, reason: str, grade: Grade) -> None:
        points = row.points or 0.0
        if row.change in ("override", "accept") and not grade.submission.steps:
            raise row.refusal('this file was not graded; give it a "score" instead')
        if row.change == "override":
            grade.points[row.question] = points
            grade.complete = grade.points.keys() >= set(self.assignment.tests)
        elif row.change == "score":
            grade.given, grade.complete, grade.settled = points, True, True
        elif row.change == "accept":
            grade.settled = grade.complete
        else:
            grade.adjustment += points if row.change == "bonus" else -points
        # Why a file was accepted is not for its student, who may not know of the doubt.
        flag = "accepted" if row.change == "accept" else "adjusted"
        note = CHANGES[row.change].format(question=row.question, points=points)
        _add_note(grade.submission, flag, f"{note}: {reason}")


def _add_note(submission: Submission, flag: str, note: str) -> None:
    submission.flags[flag] = f"{submission.flags.get(flag, '')} {note}".strip()


def _reason(rows: list[Row]) -> str:
    reasons = dict.fromkeys(row.comment for row in rows if row.comment)
    return " ".join(each if each[-1] in ".!?" else f"{each}." for each in reasons)


def _check(row: Row, assignment: Assignment) -> None:
    if row.change not in CHANGES:
        allowed = ", ".join(CHANGES)
        raise row.refusal(f"the change must be one of {allowed}, not {row.change!r}")
    if row.id and row.points is None and not row.comment:
        return
    if not row.comment:
        raise row.refusal(f"this {row.change} needs a reason")
    if (row.points is None) != (row.change == "accept"):
        takes = "takes no" if row.change == "accept" else "needs"
        raise row.refusal(f'"{row.change}" {takes} points')
    if row.change != "override" and row.question:
        raise row.refusal(f'"{row.change}" is for a whole file; empty its question')
    if row.change == "override" and row.question not in assignment.questions:
        allowed = ", ".join(assignment.questions)
        raise row.refusal(
            f"the question must be one of {allowed}, not {row.question!r}"
        )
    questions = [row.question] if row.question else assignment.questions
    out_of = sum(map(assignment.points, questions))
    if row.points is not None and row.points > out_of:
        raise row.refusal(f"{row.points:g} points, out of {out_of:g}")


def _require_typed_once(rows: list[Row]) -> None:
    """Two typed penalties may be meant as one or as two, so neither is assumed."""
    typed = [row for row in rows if not row.id]
    if len(typed) > 1:
        problem = f"line {typed[0].line} has this {typed[0].change} too; make them one"
        raise typed[1].refusal(problem)


def _files(row: Row, everyone: list[Submission]) -> list[Submission]:
    """Return the file that a row is about, or all those that have taken its place.

    A row that was typed must name exactly one.
    """
    in_file = [each for each in everyone if each.file == row.file]
    named = [
        each for each in everyone if row.student and spells(row.student, each.student)
    ]
    both = [each for each in named if each.file == row.file]
    if row.id:
        # Since the row was saved, the file may have been renamed, or its ID put right.
        # Canvas's anonymous numbers do not outlast the posting of the grades.
        name, number = sender(row.file)
        if number and (in_file or name != "anon"):
            return in_file or [each for each in everyone if each.number == number]
        return both or named or in_file
    files = both if row.file and row.student else in_file or named
    if len(files) == 1:
        return files
    who = " in ".join(repr(each) for each in (row.student, row.file) if each)
    if files:
        raise row.refusal(f'several files are of {who}; name one in the column "file"')
    raise row.refusal(
        f"no file fits {who or 'this row'}; copy its student or file from grades.csv"
    )
