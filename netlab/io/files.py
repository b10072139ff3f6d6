"""From a file, an archive, a workbook or a DataFrame to text.

A sheet or a DataFrame is written as CSV, so that it is read just as a file is.
"""

import bz2
import csv
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from pathlib import Path
from typing import IO, Any, cast

import pandas as pd

from netlab.io import formats, limits
from netlab.io.questions import Doubt, Options, given

_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
# What KONECT, Network Repository and macOS pack beside the edges.
_BESIDE = r"(?i)readme|licen[cs]e|meta\.|ent\.|rel\.|\.|.*\.(nodes|node_labels)$"
_HARD_SPACE = "\u00a0".encode()
# After a tab, a hard space in a number marks thousands, and separates no fields.
_GROUPED = re.compile(rb"\t-?\d{1,3}(%b\d{3})+(?![^.,\t\n])" % _HARD_SPACE)


def load(options: Options) -> tuple[bytes, str | None]:
    """Return the text, as UTF-8 with one kind of line end, and its format if known."""
    if isinstance(options.path, pd.DataFrame):
        return _as_csv(options.path, _has_index(options), has_names(options)), None
    path = Path(options.path).expanduser()
    with path.open("rb") as file:
        try:
            name, data = _unpack(file, path, options.member)
            limits.require(len(data), limits.MAX_BYTES, "bytes")
            if name.lower().endswith((".xlsx", ".xlsm")):
                return _as_csv(_sheet(data, options.sheet), False, False), None
        except (OSError, RuntimeError, KeyError, SyntaxError, *_DAMAGE) as error:
            advice = f"download it again, or if it is text, take off {path.suffix}"
            raise ValueError(f"it cannot be unpacked ({error}); {advice}") from None
    by_name = None if "format" in given(options) else formats.by_name(name)
    try:
        data = data.decode(options.encoding or json.detect_encoding(data)).encode()
    except (UnicodeDecodeError, LookupError) as error:
        message = f"it is not text, or needs the name of its encoding= ({error})"
        raise Doubt(message, {"encoding": "cp1252"}) from None
    if b"\0" in data:
        raise ValueError("it is not text; if it is compressed, name it so, as with .gz")
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.isascii():
        data = data.replace("\ufeff".encode(), b"")  # as joined files have
        if _HARD_SPACE in data:
            data = _GROUPED.sub(lambda found: found[0].replace(_HARD_SPACE, b""), data)
            data = data.replace(_HARD_SPACE, b" ")
    return data.rstrip(b"\x1a"), formats.by_content(data) or by_name


def first_rows(options: Options) -> str:
    """Return the first lines of the text, to be shown with a question."""
    lines = load(options)[0][:10_000].decode(errors="ignore").splitlines()
    return "\n".join(f"    {line:.100}" for line in lines[:6])


def _unpack(file: IO[bytes], path: Path, member: str | None) -> tuple[str, bytes]:
    """Return the name and the bytes of the file inside, to just past the limit."""
    suffix, most = path.suffix.lower(), limits.MAX_BYTES + 1
    if suffix == ".zip":
        archive = zipfile.ZipFile(file)
        name = _choose([x for x in archive.namelist() if x[-1] != "/"], member)
        return name, archive.open(name).read(most)
    if suffix in (".tar", ".tgz") or path.stem.lower().endswith(".tar"):
        with tarfile.open(fileobj=file) as tar:
            for entry in tar:  # to list an entry, all before it must be unpacked
                limits.require(entry.offset + entry.size, limits.MAX_BYTES, "bytes")
            name = _choose([x.name for x in tar if x.isfile()], member)
            return name, cast(IO[bytes], tar.extractfile(name)).read(most)
    if suffix in _OPENERS:
        return path.stem, _OPENERS[suffix](file).read(most)
    return path.name, file.read(most)


def _choose(names: list[str], wanted: str | None, option: str = "member") -> str:
    """Return the one file of an archive, or sheet of a workbook, with the network."""
    found = [x for x in names if not re.match(_BESIDE, Path(x).name)]
    if wanted is not None:
        found = [x for x in names if wanted in (x, Path(x).name)]
    if len(set(found)) != 1:
        raise Doubt(f"give {option}= from {names[:20]}", *({option: x} for x in found))
    return found[0]


def _sheet(data: bytes, sheet: str | int | None) -> pd.DataFrame:
    size = sum(x.file_size for x in zipfile.ZipFile(io.BytesIO(data)).filelist)
    limits.require(size, limits.MAX_BYTES, "bytes")
    with pd.ExcelFile(io.BytesIO(data), engine="openpyxl") as book:
        cells = sum((x.max_row or 0) * (x.max_column or 0) for x in book.book)
        limits.require(cells, limits.MAX_CELLS, "cells")
        used = [x for x in book.sheet_names if list(pd.read_excel(book, x, nrows=50))]
        sheet = sheet if isinstance(sheet, int) else _choose(used, sheet, "sheet")
        return pd.read_excel(book, sheet, header=None, dtype=object, na_filter=False)


def has_names(options: Options) -> bool | None:
    """Tell whether a DataFrame has labels of its own. A file gives None."""
    frame = options.path
    if not isinstance(frame, pd.DataFrame):
        return None
    return _has_index(options) or list(frame) != list(range(frame.shape[1]))


def _has_index(options: Options) -> bool:
    """Tell whether an index is data: ends after a groupby, or the rows of a matrix."""
    index, columns = options.path.axes
    # A position that the user gives counts the columns alone.
    if index.nlevels == 1 and int in map(type, given(options).values()):
        return False
    of_matrix = index.equals(columns) or given(options).get("format") == "incidence"
    row_numbers = index.equals(pd.RangeIndex(len(index)))
    return bool(index.dtype.kind == "O" or (of_matrix and not row_numbers))


def _as_csv(frame: pd.DataFrame, index: bool, header: bool | None) -> bytes:
    # In quotes, no label can be taken for a comment or hold a separator.
    style = {"quoting": csv.QUOTE_NONNUMERIC, "lineterminator": "\n"}
    return str(frame.to_csv(index=index, header=header, **style)).encode()
