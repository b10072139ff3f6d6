"""Grading a download of submissions, from the first check to the last page."""

import compileall
import sys
from collections import Counter
from multiprocessing.pool import ThreadPool
from pathlib import Path

import joblib
from tqdm import tqdm

from netlab.homework.teach import Refusal
from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.connection import CellResult
from netlab.homework.teach.download import read_download
from netlab.homework.teach.marks import Marks
from netlab.homework.teach.order import Step
from netlab.homework.teach.owners import find_owners, flag_duplicates
from netlab.homework.teach.pages import write_pages
from netlab.homework.teach.program import Cell, opening, program
from netlab.homework.teach.records import Records
from netlab.homework.teach.running import KernelFailure, Runner, is_final
from netlab.homework.teach.sandbox import (
    PACKAGE,
    Limits,
    require_sandbox,
    scratch_folder,
)
from netlab.homework.teach.scoring import STOPS, Grade, score
from netlab.homework.teach.sheets import write_grades
from netlab.homework.teach.students import Roster
from netlab.homework.teach.submission import Submission
from netlab.homework.teach.upload import absentees, remove_uploads, write_uploads

Program = tuple[Cell, ...]


def grade(
    assignment: Assignment,
    download: Path,
    out: Path,
    limits: Limits,
    *,
    roster: Roster | None = None,
    rerun: bool = False,
) -> None:
    """Grade a zip file or a folder. Without `rerun`, use the runs that are kept."""
    if out.resolve() == download.resolve():
        raise Refusal("--out must not be the folder of the submissions")
    own = [out, roster.path] if roster else [out]
    if limits.sandbox:
        require_sandbox([assignment.path, download, *own])
    else:
        print("There is no sandbox: the students' code runs with all your rights.")
    system = roster.system if roster else ""
    submissions = read_download(download, assignment, own, system)
    _require_names_to_fit(submissions)
    remarks = find_owners(submissions, roster) if roster else []
    Marks(out / "marks.csv")  # find a mistake in it now, not after the long part
    records = Records(out, assignment, limits)

    grades = _run_and_score(submissions, assignment, records, limits, rerun)
    flag_duplicates(submissions)
    unused = Marks(out / "marks.csv").apply(grades, assignment)

    if not (out / "grades.csv").exists():
        remarks += ["No grader can catch every cheat, so read some of the code."]
        if not roster:
            remarks += ["Without --roster, nothing checks whose ID was typed in."]
    if unused:
        remarks += [
            f"{len(unused)} mark(s) or adjustment(s) are for work that has changed or "
            "gone:",
            *(f"    {each}" for each in unused),
        ]
    absent = absentees(grades, roster) if roster else []
    remarks += write_grades(grades, absent, assignment, out / "grades.csv")
    write_pages(grades, assignment, out)
    counts = Counter(flag for each in submissions for flag in each.flags or ["graded"])
    if roster:
        remarks += write_uploads(grades, roster, assignment, out)
    else:
        remarks += _advice(counts, out) + remove_uploads(out)

    summary = ", ".join(f"{n} {flag}" for flag, n in counts.items())
    print(f"Wrote {out / 'grades.csv'}: {summary}")
    for line in remarks:
        # A name must not move the terminal's cursor, or begin a line of its own.
        print("".join(each if each.isprintable() else " " for each in line))


def _require_names_to_fit(submissions: list[Submission]) -> None:
    """Each file's name is also that of its page in feedback/."""
    encoding = sys.getfilesystemencoding()
    for each in submissions:
        if encoding != "utf-8" and not each.file.isascii():
            raise Refusal(
                f"Python is naming files in {encoding}, which may not spell "
                f"{each.file!a}. Set PYTHONUTF8=1 in the environment, and grade again."
            )


def _advice(counts: Counter[str], out: Path) -> list[str]:
    advice = {
        "to mark": f"Mark the written answers in {out / 'marking.html'}; grade again.",
        "review": 'Read the notebooks with the status "review"; their notes say why.',
        "missing package": "Install a missing package, and grade again to use it.",
    }
    return [line for flag, line in advice.items() if counts[flag]]


def _run_and_score(
    submissions: list[Submission],
    assignment: Assignment,
    records: Records,
    limits: Limits,
    rerun: bool,
) -> list[Grade]:
    programs = [tuple(program(each.steps, assignment).values()) for each in submissions]
    runs: dict[Program, list[CellResult] | Exception | None] = {}
    for each, cells in zip(submissions, programs, strict=True):
        if each.steps:
            if rerun:
                records.forget(cells)
            runs[cells] = records.read(cells)
    new = [cells for cells, run in runs.items() if run is None]
    print(f"{len(submissions)} file(s), {len(new)} to run.", flush=True)
    if new:
        runs.update(_run(new, assignment, records, limits))

    grades = []
    for each, cells in zip(submissions, programs, strict=True):
        run = runs[cells] if each.steps else None
        if isinstance(run, Exception):
            each.flags["failed"] = f"Not graded: {type(run).__name__}: {run}."
        if isinstance(run, list):
            grades.append(score(each, assignment, run))
            each.will_run_again = not is_final(cells, run)
        else:
            grades.append(Grade(each))
    unsettled = sum(each.will_run_again for each in submissions)
    if unsettled:
        print(
            f"{unsettled} file(s) met trouble that may have come from outside, and "
            "will be run again next time."
        )
    return grades


def _run(
    programs: list[Program], assignment: Assignment, records: Records, limits: Limits
) -> dict[Program, list[CellResult] | Exception]:
    """Return each program's results, or the grader's own failure. Keep final ones."""

    def run_one(cells: Program) -> tuple[Program, list[CellResult] | Exception]:
        try:
            results = runner.run(cells)
        except Exception as error:  # one file must not end the batch
            return cells, error
        for cell, result in zip(cells, results, strict=False):
            # Where the solution leads to a number or True, None earns nothing.
            if cell.question in ends_in_a_value and not result["value"]:
                result["value"] = "False"
        if is_final(cells, results):
            records.write(cells, results)
        return cells, results

    # A sandbox cannot keep netlab's bytecode, so each kernel would make it again.
    compileall.compile_dir(PACKAGE, quiet=2)
    with scratch_folder() as scratch:
        (scratch / "cache").mkdir()
        runner = Runner(opening(assignment), scratch / "cache", limits)
        model = _try_solution(runner, assignment)
        ends_in_a_value = {q for q in assignment.tests if model[q]["value"]}
        # Unlike concurrent.futures, this pool does not outstay an interrupt.
        with ThreadPool(joblib.cpu_count()) as pool:
            runs = pool.imap_unordered(run_one, programs)
            return dict(tqdm(runs, "grading", len(programs), unit="file"))


def _try_solution(runner: Runner, assignment: Assignment) -> dict[str, CellResult]:
    """Return the source's own results by test, and refuse if it would lose points.

    This also compiles what the notebooks need.
    """
    steps = [Step(cell, False, i) for i, cell in enumerate(assignment.cells)]
    cells = list(program(steps, assignment).values())
    try:
        results = runner.run_trusted(cells)
    except KernelFailure as error:
        raise Refusal(str(error)) from None
    model = score(Submission(assignment.path.name, steps=steps), assignment, results)
    for question in assignment.tests:
        if model.points.get(question) != assignment.points(question):
            causes = [STOPS.get(each["stop"], each["error"]) for each in results]
            cause = next(filter(None, causes), "it does not give exactly its points")
            raise Refusal(
                f"the source's own solution fails {question} ({cause}), so nobody was "
                "graded. Mend it, or see --timeout, --memory and --include."
            )
    return {cell.question: each for cell, each in zip(cells, results, strict=False)}
