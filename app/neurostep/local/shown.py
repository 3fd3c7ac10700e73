"""Results that draw themselves in a notebook."""

import re
from collections.abc import Callable, Iterable
from html import escape

from pydantic import Field, PrivateAttr

from neurostep.checks.report import CheckReport
from neurostep.diagnoses.report import Diagnosis
from neurostep.explanations.documents import as_latex, as_markdown
from neurostep.explanations.shapes import StepTable, WorkedSolution
from neurostep.wording import Language, say
from neurostep_engine.layered.state import StepRecord


class Solution(WorkedSolution):
    """One or more steps, worked out. As text, it is Markdown."""

    def __str__(self) -> str:
        return as_markdown(self)

    __repr__ = __str__

    def latex(self) -> str:
        return as_latex(self)

    def _repr_markdown_(self) -> str:
        return str(self)


class TracedStep(StepRecord):
    """What one step did. A notebook shows its worked solution."""

    _work: Callable[[int], Solution] = PrivateAttr()

    @classmethod
    def of(cls, record: StepRecord, work: Callable[[int], Solution]) -> "TracedStep":
        step = cls.model_construct(**record.__dict__)
        step._work = work
        return step

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StepRecord) and self.__dict__ == other.__dict__

    def _repr_markdown_(self) -> str:
        return str(self._work(self.step))


class Steps(StepTable):
    """The textbook's table of steps."""

    def grid(self) -> list[list[str]]:
        """The headings, and then each row's rounded cells."""
        headings = ["step", "epoch", *(column.name for column in self.columns)]
        return [headings, *([str(r.step), str(r.epoch or ""), *r.cells] for r in self.rows)]

    def to_dict(self) -> dict[str, list[float | None]]:
        """Each column with every digit, as `pandas.DataFrame` takes them."""
        rows = [(row.step, row.epoch, *row.values) for row in self.rows]
        return {name: [row[i] for row in rows] for i, name in enumerate(self.grid()[0])}

    def __str__(self) -> str:
        return aligned(self.grid())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

        headings, *rows = (map(escape, cells) for cells in self.grid())
        head, body = row("th", map(_typeset, headings)), "".join(row("td", cells) for cells in rows)
        return f'<table style="white-space: nowrap"><thead>{head}</thead>{body}</table>'


def _typeset(name: str) -> str:
    raised = re.sub(r"\^([^\s_]+)", r"<sup>\1</sup>", name.replace(" - ", " − "))
    return re.sub(r"_([^\s<]+)", r"<sub>\1</sub>", raised)


def aligned(grid: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in grid)


class Marks(CheckReport):
    """As text, the verdict and the likely slips."""

    def __str__(self) -> str:
        return "\n".join([self.summary, *(slip.message for slip in self.slips)])

    __repr__ = __str__


class Findings(Diagnosis):
    """As text, each cause with the remedy that was tried."""

    language: Language = Field(exclude=True)

    def __str__(self) -> str:
        paragraphs = []
        for found in self.findings:
            remedy = [found.remedy.message, found.remedy.outcome] if found.remedy else []
            paragraphs.append("\n".join([found.title, found.message, *remedy]))
        return "\n\n".join(paragraphs) or say(self.language, "library.healthy", step=self.step)

    __repr__ = __str__


class Link(str):
    """An address. A notebook shows the workbench that it opens."""

    def _repr_html_(self) -> str:
        address = escape(self)
        name = address if len(self) <= 80 else f"{escape(self[:60])}…"
        frame = 'title="Neurostep" width="100%" height="760" style="border: 0"'
        anchor = f'<a href="{address}" target="_blank">{name}</a>'
        return f'<div>{anchor}</div><iframe src="{address}" {frame}></iframe>'
