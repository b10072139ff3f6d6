"""From the lines of a table to its header and its rows, by one call of pandas."""

import io
import warnings
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netlab.io import files, header, limits, values
from netlab.io.lines import RAGGED, SAMPLE, SPACE, Lines, find_lines
from netlab.io.questions import Doubt, Options


class Table(NamedTuple):
    """`rows` holds text or integers, with its columns by position.

    `names` is the header, and is empty if there is none. `notes` are the words with
    which the file describes itself, such as KONECT's "asym" and "unweighted".
    """

    rows: pd.DataFrame
    names: list[str]
    notes: set[str]
    separator: str

    def key(self, i: int) -> str | int:
        """Return what chooses a column: its name if it has its own, or its position."""
        return self.names[i] if len(set(self.names)) == self.rows.shape[1] else i


def read_table(text: bytes, options: Options, kind: str | None = None) -> Table:
    """Return the rows of a table, without its comments, titles and header."""
    lines = find_lines(text, options, kind)
    # A long list of integers is read faster as numbers, once its header is known.
    integers = [i for i, field in enumerate(lines.sample[-1]) if field.isdecimal()]
    quick = len(lines.sample) > SAMPLE / 2 and integers[:2] == [0, 1]
    quick = quick and not options.omit
    rows = _as_text(lines, SAMPLE if quick else None)
    if options.omit:
        if not set(options.omit) < set(rows.index):
            raise ValueError(f"omit={options.omit} must name some lines that hold rows")
        rows = rows.drop(options.omit)

    names = lines.names
    position = 0 if options.header and not names else None
    # Lists of neighbours have a header only if they come from a spreadsheet.
    if options.header is None and not (kind in RAGGED and lines.separator in " \t"):
        named = False if names else files.has_names(options)
        by_pandas = lines.separator != SPACE and lines.start == 1
        position = header.find_header(rows, named, by_pandas)
    if position is not None:
        names = [name.strip() for name in rows.iloc[position]]
        rows = rows.iloc[position + 1 :]
    if rows.empty:
        raise ValueError("it has a header, but no edges")
    if quick:
        rows = _as_numbers(lines, rows.index[0], integers)
    if header.names_the_ends(names):  # files that were joined repeat their header
        rows = _without(rows, names)

    used = [i for i in rows if any(names[i : i + 1]) or any(x != "" for x in rows[i])]
    if len(used) < rows.shape[1]:
        rows = rows[used].set_axis(range(len(used)), axis=1)
    names = [names[i] for i in used] if names else []
    if names and not names[-1] and kind not in RAGGED and not names[0].isdecimal():
        names = _with_row_names(names, rows, quoted=lines.data.startswith(b'"'))
    return Table(rows, names, lines.notes, lines.separator)


def _read_csv(lines: Lines, text_columns: int, **options: Any) -> pd.DataFrame:
    data, width = lines.data, max(map(len, lines.sample))
    chars = np.frombuffer(data, np.uint8)
    count = int(np.count_nonzero(chars[:-1] == ord("\n"))) + 1
    gaps = int(np.count_nonzero(chars == ord(lines.separator)))
    options |= {"sep": lines.separator, "names": range(width), "na_filter": False}
    options["skipinitialspace"] = lines.separator != SPACE and b" " in data
    # One fixed separator is read faster than any run of blanks.
    if lines.separator == SPACE and (gaps != count * (width - 1) or b"\t" in data):
        options["sep"], gaps = r"\s+", gaps + data.count(b"\t")
    limits.require(width, limits.MAX_COLUMNS, "columns")
    limits.require(count * width, limits.MAX_CELLS, "cells")
    texts = min(count * text_columns, count + gaps)  # the cells that are not empty
    limits.require(texts, limits.MAX_TEXTS, "cells of text")
    try:
        with warnings.catch_warnings(action="ignore"):  # of a column's mixed types
            return pd.read_csv(io.BytesIO(data), **options)
    except pd.errors.ParserError as error:
        fault = f"from line {lines.start} on, {str(error).split('error: ')[-1].strip()}"
        advice = "close any open quote, and quote a name that holds the separator"
        raise Doubt(f"{fault}; {advice}", {"format": "adjlist"}) from None


def _as_text(lines: Lines, count: int | None) -> pd.DataFrame:
    """Return the first rows, or all, indexed by their line numbers."""
    columns = 0 if count else max(map(len, lines.sample))
    rows = _read_csv(lines, columns, dtype=object, skip_blank_lines=False, nrows=count)
    rows.index = pd.RangeIndex(lines.start, lines.start + len(rows), name="line")
    return _without(rows, [""] * rows.shape[1])


def _as_numbers(lines: Lines, start: int, integers: list[int]) -> pd.DataFrame:
    """Return the rows from a line on, with these columns as integers if they are so."""
    text = {i: object for i in range(max(map(len, lines.sample))) if i not in integers}
    if _is_plain(lines.data):
        rows = _read_csv(lines, len(text), dtype=text, skiprows=start - lines.start)
        if all(rows[i].dtype == np.int64 for i in integers):
            return rows.set_axis(pd.RangeIndex(1, len(rows) + 1, name="edge number"))
    return _as_text(lines, None).loc[start:]


def _is_plain(data: bytes) -> bool:
    """Tell whether integers would read back as written, as 007, +7 and -0 would not."""
    if b"+" in data or (data.startswith(b"0") and data[1:2].isdigit()):
        return False
    chars = np.frombuffer(data, np.uint8)
    # The places just before each 0 that follows no digit.
    at = np.flatnonzero((chars[1:-1] == ord("0")) & (chars[:-2] - ord("0") > 9))
    before, after = chars[at], chars[at + 2]
    leading = (before != ord(".")) & (after - ord("0") <= 9)
    return not (leading | (before == ord("-")) & (after != ord("."))).any()


def _without(rows: pd.DataFrame, row: list[str]) -> pd.DataFrame:
    """Drop every copy of a row."""
    alike = rows[rows[0].to_numpy() == row[0]]
    return rows.drop(alike.index[(alike == row).all(axis=1)]) if len(alike) else rows


def _with_row_names(names: list[str], rows: pd.DataFrame, *, quoted: bool) -> list[str]:
    """Mend a header that is one short, as R's is: its first column has no name."""
    last = rows[len(names) - 1]
    if (last == "").any() or not (quoted or rows[0].tolist() == names[:-1]):
        advice = "name it, or quote a name that holds the separator"
        values.reject(last, last != "", f"in a nameless column; {advice}")
    return ["", *names[:-1]]
