"""marking.html: the frame, style and script beside this file, filled with a class.

Everything that the page shows is written here as HTML or as data. The script only moves
the one into view, and sets the other as text.
"""

import base64
import hashlib
import json
import secrets
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from nbgrader import utils

from netlab.homework.teach import formulas
from netlab.homework.teach.adjustments import Adjustments, key_for, troubles
from netlab.homework.teach.assignment import Assignment, is_test, is_written
from netlab.homework.teach.cells import cell_html, figures_html, text_html
from netlab.homework.teach.files import write_whole
from netlab.homework.teach.holds import holds, rivals
from netlab.homework.teach.keys import work_done
from netlab.homework.teach.marks import Marks
from netlab.homework.teach.marks_file import COLUMNS, PAGE_COLUMNS, Row
from netlab.homework.teach.scoring import Grade
from netlab.homework.teach.sheets import figure


def marking_page(
    grades: list[Grade], links: list[str], assignment: Assignment, out: Path
) -> str:
    """Return the page. `links` has the address of each file's feedback."""
    marks = Marks(out / "marks.csv")
    adjusted = Adjustments(marks.adjustments, grades, assignment).rows
    written = [q for q in assignment.questions if q not in assignment.tests]
    parts, questions, files = [], [], []
    for q, question in enumerate(written):
        model = assignment.cells[assignment.questions[question]]
        parts += [_part(f"question-{q}", _wording(question, assignment))]
        parts += [_part(f"rubric-{q}", cell_html(model))]
        refers = assignment.refers_to_figure(question)
        out_of = assignment.points(question)
        questions += [{"name": question, "outOf": out_of, "hasFigures": refers}]

    for f, (grade, link) in enumerate(zip(grades, links, strict=True)):
        submission = grade.submission
        answers: list[dict[str, Any] | None] = [None] * len(written)
        for question, key in grade.keys.items():
            q = written.index(question)
            parts += [_part(f"answer-{q}-{f}", _answer(grade, question, assignment))]
            slot = _slot(key, "", question, marks.rows.get(key, []))
            answers[q] = slot | {"outOf": assignment.points(question)}
        parts += [_part(f"figures-{f}", "".join(map(figures_html, grade.ran.values())))]
        parts += [_part(f"printed-{f}", "".join(map(text_html, grade.ran.values())))]
        file = {
            "file": submission.file,
            "student": submission.student,
            "name": submission.known_as,
            "account": submission.number if submission.name != "anon" else "",
            "link": link,
            "notes": [
                f"{flag}: {note}"
                for flag, note in submission.flags.items()
                if flag != "to mark"
            ],
            "troubles": troubles(submission)
            + ["lapsed"] * ("lapsed" in submission.flags),
            "isHeld": bool(holds(submission)),
            "rivals": [other.submission.file for other in rivals(grade, grades)],
            "answers": answers,
            "changes": _changes(grade, assignment, adjusted),
        }
        files.append(file)

    data = {
        "assignment": assignment.title,
        "classId": _class_id(out),
        "columns": COLUMNS + PAGE_COLUMNS,
        "questions": questions,
        "files": files,
    }
    script = _read("marking.js")
    return Template(_read("marking.html")).substitute(
        title=escape(assignment.title),
        style=_read("marking.css") + formulas.STYLE,
        parts="\n".join(parts),
        data=json.dumps(data).replace("<", "\\u003c"),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _class_id(out: Path) -> str:
    """Return the name under which a browser keeps the marks of this folder alone."""
    path = out / ".marking-id"
    if not path.exists():
        write_whole(path, secrets.token_hex(8).encode())
    return path.read_text("utf-8").strip()


def _part(name: str, html: str) -> str:
    return f'<div id="{name}">{html}</div>'


def _wording(question: str, assignment: Assignment) -> str:
    """Return the text above an answer, back to a heading or to the question before."""
    place = assignment.questions[question]
    cells = assignment.released.cells
    if utils.is_task(cells[place]):
        return cell_html(cells[place])
    above: list[Any] = []
    for cell in reversed(cells[:place]):
        if utils.is_solution(cell) or is_test(cell) or is_written(cell):
            if above:
                break
        elif cell.cell_type == "markdown":
            above.insert(0, cell)
            if cell.source.startswith("#"):
                break
    return "".join(map(cell_html, above))


def _answer(grade: Grade, question: str, assignment: Assignment) -> str:
    cells, html = grade.submission.answers[question], ""
    if cells is None:
        html = "<p><mark>No answer is in its place. This is all their text.</mark></p>"
        work = work_done(grade.submission, assignment)
        cells = [cell for cell in work if cell.cell_type != "code"]
    for i, step in enumerate(grade.submission.steps):
        if any(step.cell is cell for cell in cells):
            html += cell_html(step.cell, grade.ran.get(i), as_typed=True) + "\n"
    return html


def _changes(
    grade: Grade,
    assignment: Assignment,
    adjusted: dict[tuple[str, str, str], list[Row]],
) -> list[dict[str, Any]]:
    """Return each change that can be made to a file, with the present points."""
    submission = grade.submission
    offered = [("penalty", ""), ("bonus", ""), ("score", "")]
    if submission.steps:
        overrides = [("override", question) for question in assignment.questions]
        offered = [("accept", ""), *overrides, *offered]
    total = sum(map(assignment.points, assignment.questions))
    keys = {change: key_for(change, submission, assignment) for change in dict(offered)}
    slots = []
    for change, question in offered:
        rows = adjusted.get((submission.file, change, question), [])
        now = grade.score if change == "score" else grade.points.get(question)
        out_of = assignment.points(question) if question else total
        slot = _slot(keys[change], change, question, rows)
        slots.append(slot | {"now": figure(now), "outOf": out_of})
    return slots


def _slot(key: str, change: str, question: str, rows: list[Row]) -> dict[str, Any]:
    """Return a place for a mark or an adjustment, with the rows that stand in it."""
    entries = [
        {
            "id": row.version,
            "replaces": row.replaces,
            "points": _points(row),
            "comment": row.comment,
            "ticks": row.ticks,
            "marker": row.marker,
            "source": row.path.name,
        }
        for row in rows
        if row.id or row.points is not None or row.comment
    ]
    return {"key": key, "change": change, "question": question, "graded": entries}


def _points(row: Row) -> str:
    if row.change == "accept":  # in the page, this is a box that is ticked
        return "1" if row.comment else ""
    # With every digit, or the page would save a mark that disagrees with this one.
    return "" if row.points is None else repr(row.points).removesuffix(".0")
