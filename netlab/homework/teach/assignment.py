"""An instructor's source notebook, and the students' copy that is made from it."""

import ast
import copy
import hashlib
import json
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbgrader import preprocessors, utils
from nbgrader.nbgraderformat import MetadataValidator
from nbgrader.nbgraderformat.common import SchemaMismatchError

from netlab.homework.teach import Refusal
from netlab.homework.teach.colab import PublishedBook
from netlab.homework.teach.files import write_whole

MAX_BYTES = 50_000_000
# In grades.csv, the questions stand between these columns.
COLUMNS_BEFORE, COLUMNS_AFTER = (
    ["file", "student", "status", "score"],
    ["name", "notes"],
)
FIGURE_WORDS = re.compile(r"\b(figure|fig\.|plot|chart|diagram|histogram)", re.I)
ID_LINE = re.compile(r"^STUDENT_ID\s*=(?!=)(.*)$", re.MULTILINE)
MARKER = re.compile(
    r"^\W*(BEGIN|END)\W*(SOLUTION|HIDDEN\W*TEST|MARK\W*SCHEME).*", re.I | re.M
)
# Lines of a source's text that stand for a shared passage, or ask for a set-up cell.
PASSAGE = re.compile(r"^\{\{ *(how-to-work|handing-in) *\}\} *$", re.MULTILINE)
COLAB = re.compile(r"\n*^\{\{ *colab\b:? *(.*?) *\}\} *$", re.MULTILINE)


def read_notebook(path: Path) -> Any:
    """Return a notebook. Raise ValueError, with the reason, for anything else."""
    if path.is_dir():
        raise ValueError("it is a folder; move the notebook out of it")
    if not path.is_file():
        raise ValueError("there is no such file")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"it is larger than the limit of {MAX_BYTES // 10**6} MB")
    content = path.read_bytes()
    if content.startswith(b"%PDF"):
        raise ValueError("it is a PDF, not a Jupyter notebook")
    try:
        data = json.loads(content.decode("utf-8-sig"))
        for cell in data.get("cells", []):
            cell["metadata"] = cell.get("metadata") or {}
            if not cell.get("attachments"):
                cell.pop("attachments", None)
        # Not nbformat.read, which logs every harmless departure from the schema.
        notebook = nbformat.convert(nbformat.reader.reads(json.dumps(data)), 4)
        for cell in notebook.cells:
            if not isinstance(cell.source, str) or not isinstance(cell.cell_type, str):
                raise TypeError("a cell is damaged")
    except Exception as error:  # a damaged file can fail anywhere in the reader
        raise ValueError(f"it is not a Jupyter notebook ({error!s:.60})") from None
    return notebook


def is_written(cell: Any) -> bool:
    """Tell whether a person has to mark this cell of the source."""
    return bool(
        utils.is_task(cell) or (utils.is_grade(cell) and utils.is_solution(cell))
    )


def is_test(cell: Any) -> bool:
    return bool(utils.is_grade(cell)) and not is_written(cell)


def parse(code: str) -> ast.Module:
    """Return the syntax tree of a cell, magics and all; an empty one if it is wrong."""
    try:
        return ast.parse(TransformerManager().transform_cell(code))
    except (SyntaxError, ValueError, RuntimeError, MemoryError):
        return ast.Module([], [])


def _check_test(cell: Any) -> None:
    """Raise ValueError for a test that would give its points to everyone."""
    name, points = cell.metadata.nbgrader.grade_id, cell.metadata.nbgrader.points
    if re.search(r"^\s*###\s*(HASHED\s+)?AUTOTEST", cell.source, re.MULTILINE):
        raise ValueError(
            f"the test {name} has ### AUTOTEST lines, which this grader does not "
            "expand; write them as assert statements"
        )
    if re.match(r"\s*%%(?!time\b)", cell.source):
        raise ValueError(
            f"the test {name} begins with a %% magic, which could hide its errors"
        )
    if points and (cell.cell_type != "code" or not parse(cell.source).body):
        raise ValueError(f"the test {name} has no code, or has a syntax error")


class Assignment:
    """`cells` are the source's, and `released.cells` are the students', one for one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            notebook = read_notebook(path)
            _write_out_passages(notebook)
            #: Where Colab gets netlab from, if the source says.
            self.book = _take_colab_line(notebook)
            self.released = _without_solutions(copy.deepcopy(notebook))
            for cell in filter(is_test, notebook.cells):
                _check_test(cell)
        except SchemaMismatchError:
            raise Refusal(
                f"{path} was made for another version of nbgrader. If it was an older "
                f"one, run: nbgrader update {path}"
            ) from None
        except (ValueError, RuntimeError, nbformat.ValidationError) as error:
            raise Refusal(f"{path} cannot serve as a source: {error}") from None
        self.cells: list[Any] = notebook.cells
        #: The position of each question's cell, by the question's name.
        self.questions: dict[str, int] = {
            cell.metadata.nbgrader.grade_id: i
            for i, cell in enumerate(self.cells)
            if is_test(cell) or is_written(cell)
        }
        self.tests = [q for q, i in self.questions.items() if is_test(self.cells[i])]
        if "netlab" in notebook.metadata:
            raise Refusal(
                f"{path} is a students' copy; give the source, with the solutions"
            )
        if not self.questions:
            raise Refusal(
                f"{path} has no cell that nbgrader's metadata gives points to"
            )
        taken = set(self.questions) & {*COLUMNS_BEFORE, *COLUMNS_AFTER}
        if taken:
            raise Refusal(
                f"rename the cell {taken.pop()!r}: it is a column of grades.csv"
            )
        heading = re.match(r"# (.+)", self.cells[0].source)
        is_title = self.cells[0].cell_type == "markdown"
        self.title = heading[1].strip() if heading and is_title else path.stem
        self.released.metadata.netlab = {"assignment": self.title, "format": 1}
        seal(self.released)
        self.former_stubs = {
            earlier
            for cell in filter(utils.is_solution, self.cells)
            for earlier in cell.metadata.get("netlab", {}).get("formerly", [])
        }
        self.needs_id = any(ID_LINE.search(cell.source) for cell in self.released.cells)

    def points(self, question: str) -> float:
        return float(self.cells[self.questions[question]].metadata.nbgrader.points)

    def refers_to_figure(self, question: str) -> bool:
        """Tell whether a written question's rubric speaks of a figure."""
        return bool(FIGURE_WORDS.search(self.cells[self.questions[question]].source))

    def is_stub(self, cell: Any) -> bool:
        """Tell whether a cell is as it was handed out, now or in an earlier wording."""
        texts = {each.source.strip() for each in self.released.cells}
        return cell.source.strip() in texts or digest(cell) in self.former_stubs

    def release(self, folder: Path) -> Path:
        """Write the students' notebook under the source's name; return its path."""
        target = folder / self.path.name
        if target.exists() and not _is_unworked_copy(target):
            raise Refusal(f"{target} exists, and is not an unused students' copy")
        handout = copy.deepcopy(self.released)
        if self.book:
            self.book.adapt(handout, "book/homework")
            seal(handout)
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(target, f"{nbformat.writes(handout)}\n".encode())
        return target


def passage(name: str) -> str:
    file = Path(__file__).parent / "passages" / f"{name}.md"
    return file.read_text("utf-8").strip()


def _write_out_passages(notebook: Any) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = PASSAGE.sub(lambda line: passage(line[1]), cell.source)


def _take_colab_line(notebook: Any) -> PublishedBook | None:
    """Remove the line `{{ colab: owner/name@commit }}`, and return what it names."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and (line := COLAB.search(cell.source)):
            cell.source = COLAB.sub("", cell.source)
            repository, _, commit = line[1].partition("@")
            return PublishedBook(repository, commit or "HEAD")
    return None


def seal(handout: Any) -> None:
    """Record the words of a students' copy, so that changes to it can be told later.

    The grader never takes a sealed cell for the student's work, even if the source has
    been corrected since, or never had it, as with Colab's set-up cell.
    """
    for cell in handout.cells:
        if not utils.is_solution(cell):
            cell.metadata.netlab = {"given": digest(cell)}
    handout.metadata.netlab.cells = digest(*handout.cells)


def _is_unworked_copy(path: Path) -> bool:
    try:
        notebook = read_notebook(path)
    except ValueError:
        return False
    sealed = notebook.metadata.get("netlab", {}).get("cells")
    return bool(sealed == digest(*notebook.cells))


def digest(*cells: Any) -> str:
    """Return a mark by which to tell later that the cells' words have not changed."""
    words = json.dumps([cell.source.split() for cell in cells])
    return hashlib.sha256(words.encode()).hexdigest()[:16]


def _without_solutions(notebook: Any) -> Any:
    MetadataValidator().validate_nb(notebook)
    asks_for_id = [bool(ID_LINE.search(cell.source)) for cell in notebook.cells]
    for step in (
        preprocessors.LockCells,
        preprocessors.ClearSolutions,
        preprocessors.ClearHiddenTests,
        preprocessors.ClearMarkScheme,
        preprocessors.ClearOutput,
    ):
        notebook, _ = step().preprocess(notebook, {})
    for cell, asks in zip(notebook.cells, asks_for_id, strict=True):
        cell.source = cell.source.rstrip()
        if asks and cell.cell_type == "code":
            if not utils.is_solution(cell):
                raise ValueError("STUDENT_ID must be set in an answer cell of its own")
            cell.source = 'STUDENT_ID = ""  # type your student ID between the quotes'
        stray = MARKER.search(cell.source)
        if stray:
            raise ValueError(
                f"the misspelt marker {stray[0]!r} would give answers away"
            )
        # A picture that only the solution showed would still travel with the cell.
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in unquote(cell.source):
                del cell.attachments[name]
    notebook.metadata.pop("widgets", None)  # these hold outputs too
    return notebook
