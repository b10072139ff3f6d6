"""The elements of a page, as the commands that netlab.cls defines."""

import re

from bs4.element import NavigableString, PageElement, Tag

from .listings import listing, printed
from .tables import table
from .text import breakable, display, escape

COMMANDS = {
    "strong": "textbf",
    "em": "emph",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}
HEADINGS = {"h2": "section", "h3": "subsection", "h4": "paragraph"}
FIGURE = re.compile(r"Figure\b")
SMALL_PRINT = (":sources", ":credits-and-terms")
# These continue the paragraph before them, so that no page ends in between.
ATTACHED = re.compile(
    r"\n\n\s*(?=(?:\\Anchor\S*?\})*\s*\\(?:Display|begin\{align|ToSolution))"
)


def latex(element: Tag) -> str:
    """Return the contents of an element."""
    return "".join(map(_render, element.children))


def page_body(body: Tag) -> str:
    return ATTACHED.sub("\n", re.sub(r"\n\s*\n", "\n\n", latex(body)))


def heading(element: Tag) -> str:
    """Return a title, with a form in plain text for its bookmark."""
    plain = re.sub(r"\\[()]|[\\{}^_$%#&~]", "", element.get_text())
    return rf"\texorpdfstring{{{latex(element)}}}{{{plain}}}"


def _render(node: PageElement) -> str:
    if not isinstance(node, Tag):
        is_text = type(node) is NavigableString  # and not a comment
        return _prose(str(node)) if is_text else ""
    anchor = (
        rf"\Anchor{{{node['data-anchor']}}}" if node.has_attr("data-anchor") else ""
    )
    if node.name == "section":
        # Its heading, if it has one, carries its anchor.
        has_heading = node.find(list(HEADINGS), recursive=False)
        text = latex(node) if has_heading else anchor + latex(node)
        is_small = str(node.get("id")).endswith(SMALL_PRINT)
        return _environment("SmallPrint", text) if is_small else text
    if node.name == "figure":
        return _figure(node, anchor)
    if node.name in ("p", "li", "dt"):
        return _paragraph(node, anchor)
    return anchor + (_by_class(node) or _by_name(node))


def _prose(text: str) -> str:
    text = re.sub(r"[ \n\t]+", " ", text)
    text = text.replace(" ∎", "\xa0∎")
    # A number stays with the word that says what it numbers.
    text = re.sub(
        r"\b([Cc]hapter|Theorem|Exercise|Figure|Part) (?=[\dIV])", "\\1\xa0", text
    )
    pieces = re.split(r"(\S*/\S{12,})", text)
    return "".join(breakable(x) if at % 2 else escape(x) for at, x in enumerate(pieces))


def _paragraph(node: Tag, anchor: str) -> str:
    text = latex(node).strip()
    if node.name == "li":
        return f"\\item{{}}{anchor}{text}\n"
    if "rubric" in node.get_attribute_list("class"):
        return f"\n\n\\Rubric{{{text}}}\n"
    if node.name == "dt":
        return f"\n\n\\Term{{{anchor}{text}}}"
    if node.get_text().startswith("Exercise ") and node.find("exercise-mark"):
        return f"\n\n\\Exercise {anchor}{text}\n\n"
    # A remark in italics or a title in bold stays with what follows it.
    is_lead = len(node.contents) == 1 and bool(node.find(["em", "strong"]))
    return f"{anchor}{text}\n\n" + "\\KeepWithNext\n\n" * is_lead


def _environment(name: str, body: str, options: str = "") -> str:
    return f"\n\\begin{{{name}}}{options}\n{body.strip()}\n\\end{{{name}}}\n\n"


def _by_class(node: Tag) -> str:
    classes = node.get_attribute_list("class")
    if "math" in classes:
        formula = node.get_text().strip()
        if node.name == "span":
            return f"${formula[2:-2]}$"
        inner = [x["data-anchor"] for x in node.select("[data-anchor]")]
        return "".join(rf"\Anchor{{{x}}}" for x in inner) + display(formula)
    if "netlab-check" in classes:
        mark, _, line = latex(node).partition(" ")
        return f"\n\\CheckLine{{{mark}}}{{{line}}}\n"
    if "netlab-slider" in classes:
        return _slider(node)
    if "theorem" in classes:
        return _environment("Theorem", latex(node))
    return ""


def _by_name(node: Tag) -> str:
    match node.name:
        case "strong" if node.find_parent("figcaption") and FIGURE.match(
            node.get_text()
        ):
            return rf"\CaptionNumber{{{latex(node)}}}"
        case name if name in COMMANDS:
            return rf"\{COMMANDS[name]}{{{latex(node)}}}"
        case name if name in HEADINGS:
            label = node.parent.get("data-anchor") if node.parent else None
            title = f"\n\n\\{HEADINGS[name]}{{{heading(node)}}}"
            if node.get_text() == "Summary":  # no figure strays into it
                title = f"\n\n\\FloatBarrier{title}"
            return title + (f"\\label{{{label}}}\n" if label else "\n")
        case "a":
            return _link(node)
        case "code":
            return rf"\Name{{{breakable(node.get_text())}}}"
        case "pre" if node.find_parent(class_="output"):
            return printed(node.get_text())
        case "pre":
            is_python = node.find_parent(class_=re.compile("highlight-i?python"))
            return listing(node.get_text(), is_python=bool(is_python))
        case "ul" if node.find_parent(id="book/reference/sources:sources"):
            return _environment("Works", latex(node))
        case "ul":
            return _environment("itemize", latex(node))
        case "ol":
            return _environment(
                "enumerate", latex(node), f"[start={node.get('start', '1')}]"
            )
        case "dl":
            return _environment("Terms", latex(node))
        case "blockquote":
            return _environment("quote", latex(node))
        case "table":
            return table(node, latex)
        case "details":
            return _unfolded(node)
        case "img":
            kind = "Plot" if str(node["src"]).endswith(".pdf") else "Picture"
            return f"\\{kind}{{{node['src']}}}\n"
        case "br":
            return r"\newline{}"
        case "question":
            return _environment("Quiz", latex(node))
        case "answer":
            return f"\\Answer {latex(node).strip()}"
        case "exercise-mark":
            return rf"\Anchor{{exercise:{node['number']}}}"
        case "to-solution":
            return f"\\ToSolution{{{node['number']}}}\n\n"
        case "solution":
            return f"\n\n\\Solution{{{node['number']}}}{latex(node).strip()}\n\n"
    return latex(node)


def _link(node: Tag) -> str:
    if label := node.get("data-label"):
        # With its pages, the glossary is also an index.
        is_term = node.find_parent("dd") and ":term-" in label
        page = rf"\PageOf{{{label}}}" if is_term else ""
        return rf"\hyperref[{label}]{{{latex(node)}}}{page}"
    if address := node.get("href"):
        address = re.sub(r"[%#&]", r"\\\g<0>", str(address))
        return rf"\href{{{address}}}{{{latex(node)}}}"
    return latex(node)


def _unfolded(node: Tag) -> str:
    """Return what the site folds away: an answer, or a table under its title."""
    title = latex(node.select("summary")[0].extract())
    if node.find("table"):
        return _environment("Titled", latex(node), f"{{{title}}}")
    return _environment("Aside", latex(node), f"{{{title}}}")


def _figure(node: Tag, anchor: str) -> str:
    captions = [latex(x.extract()).strip() for x in node.select("figcaption")]
    body = anchor + latex(node) + "".join(rf"\Caption{{{x}}}" for x in captions)
    return _environment("figure", body)


def _slider(node: Tag) -> str:
    """Return a slider's frames, two to a row, each under its value."""
    frames = node.select("img")
    name = node.select("p")[0].get_text().rpartition(":")[0]
    body = "".join(
        f"\\Frame{{{escape(name + ': ' + str(x['data-value']))}}}{{{x['src']}}}\n"
        for x in frames
    )
    if node.find_parent("figure"):
        return body
    about = str(frames[0]["alt"]).rpartition(f" ({name}:")[0].rstrip(".")
    caption = f"{escape(about)}. On the site, a slider moves through these frames."
    return _environment("figure", rf"{body}\Caption{{{caption}}}")
