"""The instructor's two commands: `python -m netlab.homework release` and `grade`."""

import argparse
import io
import sys
from importlib.util import find_spec
from pathlib import Path


def _positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise argparse.ArgumentTypeError(
            f"must be above 0 and below a million, not {text}"
        )
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m netlab.homework")
    commands = parser.add_subparsers(dest="command", required=True)
    release = commands.add_parser("release", help="make the students' notebook")
    grade = commands.add_parser("grade", help="grade the students' notebooks")
    for command in (release, grade):
        command.add_argument(
            "source", type=Path, help="the notebook with the solutions"
        )
        command.add_argument(
            "--out", type=Path, required=True, help="folder to write to"
        )
    add = grade.add_argument
    add("submissions", type=Path, help="the course system's zip file, or a folder")
    add(
        "--roster",
        type=Path,
        metavar="FILE",
        help="Canvas's gradebook export, Moodle's grading worksheet, or a list of IDs "
        "and names; with it, upload.csv and feedback.zip are written",
    )
    add(
        "--column",
        default="",
        metavar="TITLE",
        help="the assignment's column in Canvas's gradebook, if the grader asks",
    )
    add("--timeout", type=_positive, default=60, help="seconds for a cell (default 60)")
    add(
        "--memory",
        type=_positive,
        default=3,
        help="gigabytes for a notebook (default 3)",
    )
    add(
        "--include",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="give each notebook a copy of this file or folder; may be repeated",
    )
    add("--rerun", action="store_true", help="run every notebook, new or not")
    add(
        "--no-sandbox",
        action="store_true",
        help="run the students' code with your own rights, files and network",
    )
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a terminal may lack a name's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    if not find_spec("nbgrader"):
        sys.exit(
            'This needs the extra "teach". In a clone, run: pip install ".[teach]"'
        )
    from netlab.homework.teach import Refusal
    from netlab.homework.teach.assignment import Assignment
    from netlab.homework.teach.grading import grade
    from netlab.homework.teach.include import included_files
    from netlab.homework.teach.roster import read_roster
    from netlab.homework.teach.sandbox import Limits

    try:
        assignment = Assignment(options.source)
        if options.command == "release":
            print(f"Wrote {assignment.release(options.out)}")
            return
        download, out = options.submissions, options.out
        private, roster = [download, out], None
        if options.roster:
            titles = [assignment.title, options.source.stem]
            roster = read_roster(options.roster, titles, options.column)
            private.append(options.roster)
        elif options.column:
            raise Refusal("--column needs --roster, with Canvas's gradebook export")
        files = included_files(options.include, options.source, private)
        limits = Limits(options.timeout, options.memory, not options.no_sandbox, files)
        grade(assignment, download, out, limits, roster=roster, rerun=options.rerun)
    except (Refusal, OSError) as error:
        sys.exit(f"Stopped: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to carry on.")


if __name__ == "__main__":
    # jsonschema would take over a second to load this, for a format no notebook has.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    main()
