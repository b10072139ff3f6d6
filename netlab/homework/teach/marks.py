"""Giving each written answer its mark, from marks.csv or from a marker's file.

A mark follows its answer through a regrade, a renamed file and a second hand-in. A
changed answer gets a new row.
"""

from collections import defaultdict
from pathlib import Path

from netlab.homework.teach.adjustments import Adjustments, offer_file, typed_adjustments
from netlab.homework.teach.agreement import require_agreement, standing
from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.keys import Claim, find_claim, row_fits
from netlab.homework.teach.marks_file import MarksFile, Row, markers_files
from netlab.homework.teach.scoring import Grade
from netlab.homework.teach.sheets import figure
from netlab.homework.teach.submission import Submission


class Marks:
    """All that markers have decided, in marks.csv and in the files beside it.

    `rows` has the marks that stand, by key; two markers may repeat a key.
    """

    def __init__(self, path: Path) -> None:
        self.file = MarksFile(path)
        paths = markers_files(path.parent)
        self.saved = [row for each in paths for row in MarksFile(each).rows]
        every_row = [*self.file.rows, *self.saved, *typed_adjustments(path.parent)]
        self.adjustments = [row for row in every_row if row.change]
        by_key: dict[str, list[Row]] = defaultdict(list)
        for row in every_row:
            if not row.change:
                by_key[row.key].append(row)
        self.rows = {key: standing(rows) for key, rows in by_key.items()}
        require_agreement(self.rows.values())

    def apply(self, grades: list[Grade], assignment: Assignment) -> list[str]:
        """Mark and adjust, add rows for new answers, and name all that is unused."""
        for row in self.saved:
            if row.assignment not in ("", assignment.title):
                raise row.refusal(f"this is for {row.assignment!r}; move the file away")
        # A row of marks.csv says whose its key is, even once it has been corrected.
        known = self.file.rows + [
            row
            for rows in self.rows.values()
            for row in rows
            if row.path != self.file.path
        ]
        everyone = [grade.submission for grade in grades]
        claims: dict[str, list[Claim]] = defaultdict(list)
        for grade in grades:
            for question, cells in grade.submission.answers.items():
                if cells == []:
                    grade.points[question] = 0.0
                    continue
                claim = find_claim(
                    grade.submission, question, assignment, known, everyone
                )
                grade.keys[question] = claim.key
                claims[claim.key].append(claim)
        self._require_rows_to_fit(claims, everyone)
        for grade in grades:
            self._mark(grade, assignment)
        adjustments = Adjustments(self.adjustments, grades, assignment)
        adjustments.apply()
        for grade in grades:
            _flag_unmarked(grade)

        listed = {row.key for row in self.file.rows}
        new = [
            min(each, key=lambda claim: claim.student != claim.submission.student)
            for key, each in claims.items()
            if key not in listed
        ]
        new.sort(key=lambda claim: claim.question)
        self.file.append([_new_row(claim, assignment) for claim in new])
        offer_file(self.file.path.parent)
        unused = [
            next(row for row in rows if row.points is not None)
            for key, rows in self.rows.items()
            if key not in claims and self._points(key) is not None
        ]
        return [row.describe() for row in [*unused, *adjustments.unused]]

    def _require_rows_to_fit(
        self, claims: dict[str, list[Claim]], everyone: list[Submission]
    ) -> None:
        for row in self.file.rows:
            if row.key in claims and not row_fits(row, claims[row.key], everyone):
                right = claims[row.key][0]
                raise row.refusal(
                    f"this row is for {row.question} of {row.student!r} in "
                    f"{row.file!r}, but its key stands for {right.question} of "
                    f"{right.submission.student!r} in {right.submission.file!r}. If "
                    "some columns were sorted without the others, undo that, or copy "
                    "each row's key from marking.html. If the key and the points do "
                    "belong together, empty the row's student and question.",
                )

    def _points(self, key: str) -> float | None:
        given = (row.points for row in self.rows.get(key, []))
        return next((points for points in given if points is not None), None)

    def _mark(self, grade: Grade, assignment: Assignment) -> None:
        for question, key in grade.keys.items():
            rows, out_of = self.rows.get(key, []), assignment.points(question)
            for row in rows:
                if row.points is not None and row.points > out_of:
                    raise row.refusal(f"{row.points:g} points, out of {out_of:g}")
            comments = dict.fromkeys(row.comment for row in rows if row.comment)
            grade.comments[question] = "\n".join(comments)
            points = self._points(key)
            if points is not None:
                grade.points[question] = points


def _flag_unmarked(grade: Grade) -> None:
    waiting = [question for question in grade.keys if question not in grade.points]
    if waiting and grade.given is None:
        note = f"Not yet in the score: {', '.join(waiting)}."
        grade.submission.flags["to mark"] = note


def _new_row(claim: Claim, assignment: Assignment) -> dict[str, str]:
    return {
        "key": claim.key,
        "file": claim.submission.file,
        "student": claim.student,
        "question": claim.question,
        "out_of": figure(assignment.points(claim.question)),
    }
