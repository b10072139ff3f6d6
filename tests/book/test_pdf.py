"""The print edition, as a PDF reader sees it."""

import ctypes
import re
from dataclasses import dataclass

import pypdfium2 as pdfium
import pytest
from pypdfium2 import raw

from tests.book.pages import KEPT_CHAPTERS, SITE, TOC, cells, prose

PDF = SITE / "netlab.pdf"
# The last page that a build writes stands for the site.
IS_MADE = PDF.exists() and PDF.stat().st_mtime > (SITE / "search.html").stat().st_mtime
pytestmark = pytest.mark.skipif(not IS_MADE, reason="run `make pdf` after `make book`")
# The edges of the text, in points, on odd and on even pages. A letter may overhang.
MARGINS, FOOT, OVERHANG = [(72, 475.2), (64.8, 468)], 30, 2.5
CAPTION = r"(?m)^Figure \d+\.\d+\. "


@dataclass
class Page:
    label: str
    text: str
    boxes: list  # of everything that is drawn
    links: list  # the index of the page that each leads to, or an address
    drawings: int


def _links(book, page):
    place, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, place, link):
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
            address = ctypes.create_string_buffer(2000)
            raw.FPDFAction_GetURIPath(book, action, address, len(address))
            yield address.value.decode()
        else:
            target = raw.FPDFLink_GetDest(book, link)
            yield raw.FPDFDest_GetDestPageIndex(book, target)


def _read(book, index):
    page = book[index]
    things = list(page.get_objects(max_depth=1))
    return Page(
        label=book.get_page_label(index),
        text=page.get_textpage().get_text_bounded(),
        boxes=[thing.get_bounds() for thing in things],
        links=list(_links(book, page)),
        drawings=sum(thing.type == raw.FPDF_PAGEOBJ_FORM for thing in things),
    )


@pytest.fixture(scope="module")
def book():
    with pdfium.PdfDocument(PDF) as document:
        yield document


@pytest.fixture(scope="module")
def pages(book):
    return [_read(book, index) for index in range(len(book))]


@pytest.fixture(scope="module")
def bookmarks(book):
    return [(x.get_title(), x.get_dest().get_index()) for x in book.get_toc()]


def letters(text):
    return re.sub(r"[^A-Za-z0-9]", "", text)


def where(pages, pattern):
    return [(x.label, hit) for x in pages for hit in re.findall(pattern, x.text)]


@pytest.mark.parametrize("chapter", KEPT_CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_has_a_bookmark_and_its_page_in_the_contents(
    chapter, pages, bookmarks
):
    number, title = re.match(r"# (\d+)\. (.*)", prose(chapter)).groups()
    start = next(
        at for name, at in bookmarks if letters(name) == number + letters(title)
    )
    assert letters(pages[start].text).startswith(letters(f"Chapter {number} {title}"))
    entry = letters(f"{number} {title} {pages[start].label}")
    contents = pages[dict(bookmarks)["Contents"] : dict(bookmarks)["Preface"]]
    assert any(entry in letters(x.text) and start in x.links for x in contents)


def test_equations_and_theorems_keep_their_numbers(pages):
    source = "\n".join(map(prose, KEPT_CHAPTERS))
    tags = {f"({number})" for number in re.findall(r"\\tag\{(.*?)\}", source)}
    theorems = set(re.findall(r"> \*\*(Theorem \d+\.\d+)", source))
    assert tags <= {hit for _, hit in where(pages, r"(?m)\(\d+\.\d+\)(?=\s*$)")}
    assert theorems <= {hit for _, hit in where(pages, r"(?m)^Theorem \d+\.\d+")}


def test_every_link_leads_to_a_page_or_to_the_web(pages):
    links = {link for page in pages for link in page.links}
    assert len(links) > len(KEPT_CHAPTERS)
    for link in links:
        assert link in range(len(pages)) or re.match("https?://", str(link)), link
    assert not where(pages, r"\?\?")


def test_each_solution_is_at_the_back_and_linked_both_ways(pages, bookmarks):
    index = {page.label: at for at, page in enumerate(pages)}
    solutions = where(pages, r"Solution (\d+\.\d+) \(p\.\s*(\d+)\s*\)")
    assert len(solutions) >= sum(
        prose(x).count("<summary>Solution") for x in KEPT_CHAPTERS
    )
    for label, (number, back) in solutions:
        here, there = index[label], index[back]
        assert there < dict(bookmarks)["Solutions"] < here
        assert f"Exercise {number}" in pages[there].text
        assert there in pages[here].links
        # An exercise may run over the page.
        assert here in pages[there].links + pages[there + 1].links


def test_no_page_has_raw_markup_or_a_missing_glyph(pages):
    # In code, "\n" and "\t" are Python's. In TeX, they begin few commands.
    assert not where(
        pages,
        r"\\(?:[^\Wnt]\w|tag|text|times|nu\b)|\\[(\[]|\$[^$\n]+\$|</\w+>|[\0\ufffd]",
    )


def test_nothing_passes_the_margins(pages):
    for index, page in enumerate(pages):
        start, end = MARGINS[index % 2]
        for left, bottom, right, _ in page.boxes:
            assert start - OVERHANG < left <= right < end + OVERHANG, page.label
            assert bottom > FOOT, page.label


def test_plotting_code_is_left_out(pages, bookmarks):
    marks = dict(bookmarks)
    # A question of the homework may name a function that draws.
    homework = range(marks.get("Homework", marks["Solutions"]), marks["Solutions"])
    others = [page for at, page in enumerate(pages) if at not in homework]
    assert not where(others, r"(?m)^(?:\w+ = )?(?:nl\.plot|ax|plt)\.\w+\(.*\)\s*$")


def test_every_captioned_figure_is_a_vector_drawing(pages):
    code = [cell for path in KEPT_CHAPTERS for cell in cells(path, "code")]
    figures = [cell for cell in code if "image" in cell.metadata.get("mystnb", {})]
    assert sum(page.drawings for page in pages) >= len(figures) > 0
    assert len(where(pages, CAPTION)) >= len(figures)
    for page in pages:
        captions = re.findall(CAPTION, page.text)
        assert page.drawings >= len(captions), page.label


def test_no_figure_or_table_of_results_strays_past_its_section(pages):
    text = "\n".join(page.text for page in pages)
    closing = r"(?ms)^Summary\s*$(.*?)^Exercises\s*$(.*?)^Sources\s*$"
    endings = re.findall(closing, text)
    assert len(endings) == len(KEPT_CHAPTERS)
    for summary, exercises in endings:
        assert not re.search(CAPTION, summary + exercises)
        assert re.search(r"(?m)^Results\s*$", summary)


def test_the_front_page_links_to_the_pdf():
    front = SITE / f"{TOC['root']}.html"
    in_menu, in_text = re.findall(
        r'href="([^"]*netlab\.pdf)"', front.read_text("utf-8")
    )
    assert in_menu == in_text
    assert (front.parent / in_text).resolve() == PDF.resolve()
