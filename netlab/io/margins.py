"""Rows at the top or the foot of a table that may be no edges.

They are totals, footnotes and the further rows of a header. Such a row names no node of
the rest, and has a cell that is unlike those of its column.
"""

import re

from netlab.io import columns
from netlab.io.questions import Doubt, Options
from netlab.io.table import Table
from netlab.io.values import MISSING, is_value, is_word

# The most rows that are looked at, below a header and at the foot.
TOP, FOOT = 2, 10
TOTAL = re.compile(r"(grand |sub)?totals?\b|sum$", re.I)
_REMARK = re.compile(rf"[:?*†©={{]|^(\(|notes?\b|{TOTAL.pattern})", re.I)


def require_only_edges(table: Table, options: Options) -> None:
    """Ask about such rows, unless `omit` has said which rows to pass over."""
    if options.omit is not None:
        return
    ends = columns.columns_for(table, "source", options.source)[:1]
    ends += columns.columns_for(table, "target", options.target)[:1]
    if len(ends) < 2:
        ends = list(table.rows.columns[:2])
    if table.rows[ends[0]].dtype != object:
        return
    rows = range(len(table.rows))
    top = _margin(table, ends, rows, TOP if table.names else 0)
    foot = _margin(table, ends, rows[len(top) :][::-1], FOOT)
    if top or foot:
        lines = table.rows.index[sorted([*top, *foot])].tolist()
        cells = table.rows.loc[lines[0]].tolist()
        message = f"line {lines[0]}, {cells!r:.60}, may be an edge, or a note or total"
        raise Doubt(message, {"omit": lines}, {"omit": []})


def _margin(table: Table, ends: list[int], rows: range, most: int) -> range:
    """Return the first of these rows, as far as the last that may be no edge."""
    depth = min(most, len(rows) // 2)
    inner = rows[depth:]
    usual = inner[: min(30, len(inner) // 2 + 1)]  # well short of the other margin
    cells = {i: table.rows[i].to_numpy() for i in {*ends, *table.rows.columns[:5]}}
    margin = rows[:0]
    for count, row in enumerate(rows[:depth], 1):
        if is_value(cells[ends[0]][row].strip()):
            break
        for i, column in cells.items():
            cell = str(column[row]).strip()
            if cell.casefold() in MISSING or cell in table.names:
                continue
            others = (str(column[j]).strip() for j in usual)
            # Among a few numbers, a word is no surprise.
            if not any(_alike(cell, x, i in ends, len(rows) < 6) for x in others):
                margin = rows[:count]
    words = {x for i in ends for x in cells[i][margin] if is_word(str(x).strip())}
    if words and any(not words.isdisjoint(cells[i][rows[len(margin) :]]) for i in ends):
        return _margin(table, ends, rows, len(margin) - 1)
    return margin


def _alike(cell: str, other: str, is_end: bool, mixed: bool) -> bool:
    """Tell whether a cell could stand in the same column as another."""
    if not mixed and is_word(cell) != is_word(other):
        return False
    longer = len(cell.split()) > len(other.split()) + 1
    remark = _REMARK.search(cell) and not _REMARK.search(other)
    return not (is_end and (longer or remark))
