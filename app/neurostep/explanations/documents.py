"""A worked solution as Markdown or LaTeX. The title is the only text that a user wrote."""

import re
import string
from collections.abc import Iterator
from typing import NamedTuple

from neurostep.explanations.shapes import WorkedSolution
from neurostep.settings import TEMPLATES


class _Markup(NamedTuple):
    step: str
    part: str
    equation: str


_MARKDOWN = _Markup("## {}", "### {}", "$$\n{}\n$$")
# Inline mathematics, unlike a display, breaks at its signs when it is too long for the page.
_LATEX = _Markup(r"\section*{{{}}}", r"\subsection*{{{}}}", r"\worked{{{}}}")
_LATEX_ESCAPES = {
    **{ord(sign): f"\\{sign}" for sign in "#$%&_{}"},
    ord("\\"): r"\textbackslash{}",
    ord("^"): r"\textasciicircum{}",
    ord("~"): r"\textasciitilde{}",
}
_FONTS = {
    "zh-Hans": ("Noto Serif CJK SC", "Songti SC", "SimSun"),
    "zh-Hant": ("Noto Serif CJK TC", "Songti TC", "PMingLiU"),
}


def _paragraphs(solution: WorkedSolution, markup: _Markup) -> Iterator[str]:
    for step in solution.steps:
        yield markup.step.format(step.title)
        yield step.summary
        for number, part in enumerate(step.parts, 1):
            yield markup.part.format(f"({number}) {part.title}")
            yield part.why
            for line in part.lines:
                yield line.why
                yield line.tex and markup.equation.format(line.tex)


def _body(solution: WorkedSolution, markup: _Markup) -> str:
    return "\n\n".join(filter(None, _paragraphs(solution, markup)))


def _one_line(title: str) -> str:
    return "".join(sign if sign.isprintable() else " " for sign in title)


def as_markdown(solution: WorkedSolution) -> str:
    title = re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", _one_line(solution.title))
    return f"# {title}\n\n{_body(solution, _MARKDOWN)}\n"


def as_latex(solution: WorkedSolution) -> str:
    """For XeLaTeX. With no Chinese in it, any engine will do."""
    title = _one_line(solution.title).translate(_LATEX_ESCAPES)
    fonts = ""
    if solution.language != "en" or not title.isascii():
        first, second, third = _FONTS.get(solution.language, _FONTS["zh-Hans"])
        chinese = string.Template((TEMPLATES / "solution-fonts.tex").read_text("utf-8"))
        fonts = chinese.substitute(first=first, second=second, third=third)
    page = string.Template((TEMPLATES / "solution.tex").read_text("utf-8"))
    return page.substitute(fonts=fonts, title=title, body=_body(solution, _LATEX))
