"""TeX, as students write it for JupyterLab, as MathML, which needs no script."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

# Code comes first, since a dollar sign in code is not mathematics.
FORMULA = re.compile(
    r"```.*?```|`[^`\n]*`|\\\$"
    r"|\$\$(?P<block>.+?)\$\$|\\\\?\[(?P<brackets>.+?)\\\\?\]"
    r"|(?P<environment>\\begin\{(?P<name>[a-z*]+)\}.*?\\end\{(?P=name)\})"
    r"|\$(?P<inline>(?:[^$\n]|\n(?!\s*\n))+)\$|\\\\?\((?P<parentheses>.+?)\\\\?\)",
    re.DOTALL,
)
TAGS = {
    *("math", "menclose", "mfrac", "mi", "mmultiscripts", "mn", "mo", "mover"),
    *("mpadded", "mphantom", "mprescripts", "mroot", "mrow", "mspace", "msqrt"),
    *("mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr"),
    *("munder", "munderover"),
}
ATTRIBUTES = {
    *("accent", "accentunder", "columnspan", "depth", "display", "displaystyle"),
    *("form", "height", "largeop", "linethickness", "lspace", "mathvariant"),
    *("maxsize", "minsize", "movablelimits", "notation", "rspace", "scriptlevel"),
    *("stretchy", "style", "symmetric", "voffset", "width"),
}
# Brackets stretch only in a font made for it, and Chromium draws no boxes by itself.
# On a coarse screen a bar would merge with its letter, so accents are raised a little.
STYLE = """
math { font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math",
  "Noto Sans Math", "DejaVu Math TeX Gyre", math }
math[display=block] { overflow-x: auto; overflow-y: hidden; padding: .4em 0 }
mover[accent=true] > mo:last-child { position: relative; top: -.1em }
mtd { padding-top: .25ex; padding-bottom: .25ex; math-style: inherit }
menclose[notation~=box] { border: 1px solid; padding: .2em }
menclose[notation*=strike] { background:
  linear-gradient(to top left, #0000 48%, #000 50%, #0000 52%) }
"""

# What JupyterLab accepts, and the spelling of it that the converter knows.
_SPELLINGS = {
    r"\\newline\b": r"\\\\",
    r"\\[mh]box\b": r"\\text",
    r"(?s)^\s*\\displaylines\{(.*)\}\s*$": r"\1",
    r"\{equation\*?\}": "{gather*}",
    r"\{split\}": "{aligned}",
    r"\\begin\{eqnarray\*?\}": r"\\begin{darray}{rcl}",
    r"\\end\{eqnarray\*?\}": r"\\end{darray}",
    # JupyterLab numbers no line unless it has a \tag.
    r"(\\(?:begin|end)\{(?:align|alignat|gather|multline))\}": r"\1*}",
}
_TEXT = re.compile(r"\\text\{[^{}$]*\$(?:[^{}]|\{[^{}]*\})*\}")
_WHOLE_DISPLAY = re.compile(r"\\begin\{(align|alignat|gather|multline)\*\}")
_CONVERTER = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def formula_html(tex: str, *, block: bool) -> str:
    """Typeset a formula or, if any of it would be lost, show it as it was typed."""
    respelt = tex
    for theirs, ours in _SPELLINGS.items():
        respelt = re.sub(theirs, ours, respelt)
    respelt = _TEXT.sub(_lift_mathematics, respelt)
    # The converter breaks and tags lines only inside an environment.
    if re.search(r"\\\\|\\tag", respelt) and not _WHOLE_DISPLAY.search(respelt):
        environment = "gather*" if block else "gathered"
        respelt = rf"\begin{{{environment}}} {respelt} \end{{{environment}}}"
    try:
        return _CONVERTER.convert_with_local_state(respelt, displaystyle=block)
    except LatexError:
        return f"<code>{escape(tex)}</code>"


def _lift_mathematics(text: re.Match[str]) -> str:
    r"""Turn \text{if $x$ is odd} into \text{if }x\text{ is odd}."""
    return re.sub(r"\$([^$]*)\$", r"}\1\\text{", text[0])
