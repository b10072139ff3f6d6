"""marks.csv, adjustments.csv and markers' files, as people and spreadsheets save them.

The grader only ever adds rows to the first, and never changes the others.
"""

import csv
import hashlib
import io
import math
import re
from dataclasses import dataclass
from pathlib import Path

from netlab.homework.teach import Refusal
from netlab.homework.teach.files import write_whole
from netlab.homework.teach.sheets import as_text, from_text

COLUMNS = ["key", "file", "student", "question", "out_of", "points", "comment"]
# A file that marking.html saves has these too.
PAGE_COLUMNS = ["change", "marker", "assignment", "ticks", "id", "replaces_ids"]
KEY = re.compile("k[0-9a-f]{12}")


@dataclass
class Row:
    """A mark or, with a `change`, an adjustment. A missing column reads as empty."""

    path: Path
    line: int
    key: str
    file: str
    student: str
    question: str
    change: str
    points: float | None
    #: For an adjustment, its reason.
    comment: str
    marker: str
    assignment: str
    #: The numbers of the rubric's lines that were ticked.
    ticks: list[str]
    #: What marking.html calls this row, if it wrote it; and the rows that it corrects.
    id: str
    replaces: list[str]

    @property
    def version(self) -> str:
        """The row's id. A row that was typed is known by what it says."""
        said = repr((self.points, self.comment)).encode()
        return self.id or "h" + hashlib.sha256(said).hexdigest()[:12]

    def refusal(self, problem: str) -> Refusal:
        return Refusal(f"{self.path}, line {self.line}: {problem}")

    def describe(self) -> str:
        what = f"{self.change} {self.question}".strip() or self.key
        who = self.student or self.file
        return f"{what} of {who!r}, in {self.path.name}, line {self.line}"


class MarksFile:
    """The `rows` of a file, which need not exist yet."""

    def __init__(self, path: Path, known_by: str = "key") -> None:
        self.path, self.delimiter, self.header = path, ",", COLUMNS
        #: The column that, with "points", makes a line the header.
        self.known_by = known_by
        self.rows: list[Row] = []
        if path.exists():
            self._read()

    def refusal(self, line: int, problem: str) -> Refusal:
        return Refusal(f"{self.path}, line {line}: {problem}")

    def _read(self) -> None:
        try:
            lines = io.StringIO(self.path.read_text("utf-8-sig")).readlines()
        except UnicodeDecodeError:
            raise Refusal(f'{self.path} is not UTF-8; save it as "CSV UTF-8"') from None
        start = self._find_header(lines)
        for number, line in enumerate(lines[: start - 1], start=1):
            if KEY.search(line.lower()):
                problem = f"this row is above the header; move line {start} to the top"
                raise self.refusal(number, problem)
        reader = csv.reader(lines[start:], delimiter=self.delimiter, strict=True)
        try:
            for fields in reader:
                self._take(start + reader.line_num, fields)
        except csv.Error as error:
            problem = f"{error}; is a quote unclosed?"
            raise self.refusal(start + reader.line_num, problem) from None

    def _find_header(self, lines: list[str]) -> int:
        for number, line in enumerate(lines, start=1):
            for delimiter in ",;\t":
                reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
                names = [name.strip().lower() for name in next(reader, [])]
                if {self.known_by, "points"} <= set(names):
                    self.delimiter, self.header = delimiter, names
                    return number
        columns = f'"{self.known_by}" and "points"'
        raise Refusal(f"{self.path} has no header with the columns {columns}")

    def _take(self, line: int, fields: list[str]) -> None:
        from_points_on = fields[self.header.index("points") :]
        if len(fields) > len(self.header) and any(from_points_on):
            problem = "too many columns; put quotes round a value that has a comma"
            raise self.refusal(line, problem)
        cells = dict.fromkeys([*COLUMNS, *PAGE_COLUMNS, "reason"], "")
        for name, field in zip(self.header, fields, strict=False):
            cells[name] = from_text(field.strip())
        key, change = cells["key"].lower(), cells["change"].lower()
        if cells[self.known_by].lower() == self.known_by:
            return  # a second header does no harm
        if not change and self.known_by == "change":
            if cells["points"] or cells["reason"]:
                raise self.refusal(line, 'the column "change" is empty')
            return
        if not change and not KEY.fullmatch(key):
            if cells["points"] and cells["question"]:
                raise self.refusal(line, "these points have no key, or a damaged one")
            return  # nor does a title or a total
        row = Row(
            path=self.path,
            line=line,
            key=key,
            file=cells["file"],
            student=cells["student"],
            question=cells["question"],
            change=change,
            points=self._points(line, cells["points"]),
            comment=cells["comment"] or cells["reason"],
            marker=cells["marker"],
            assignment=cells["assignment"],
            ticks=cells["ticks"].split(),
            id=cells["id"],
            replaces=cells["replaces_ids"].split(),
        )
        self.rows.append(row)

    def _points(self, line: int, text: str) -> float | None:
        if not text:
            return None
        try:
            points = float(text.replace(",", "."))
        except ValueError:
            points = math.nan
        if not 0 <= points < math.inf:
            raise self.refusal(line, f"points must be a number from 0, not {text!r}")
        return points

    def append(self, rows: list[dict[str, str]]) -> None:
        """Add rows in the file's own layout: all of them or, on a full disk, none."""
        if not rows:
            return
        before = self.path.read_bytes() if self.path.exists() else b""
        added = io.StringIO()
        writer = csv.DictWriter(
            added, self.header, extrasaction="ignore", delimiter=self.delimiter
        )
        if not before:
            added.write("\ufeff")  # or Excel reads accents wrongly
            writer.writeheader()
        elif not before.endswith((b"\n", b"\r")):
            added.write("\r\n")
        for row in rows:
            writer.writerow({name: as_text(text) for name, text in row.items()})
        write_whole(self.path, before + added.getvalue().encode(errors="replace"))


def markers_files(folder: Path) -> list[Path]:
    """Return the files that marking.html has saved, even if they were renamed."""
    return [
        path
        for path in sorted(folder.glob("[!.]*.csv"))
        if path.name.startswith("marked-") or b"replaces_ids" in path.read_bytes()[:300]
    ]
