"""Results that draw themselves in a notebook."""

from collections.abc import Callable
from html import escape

from pydantic import PrivateAttr

from neurostep.explanations.documents import as_latex, as_markdown
from neurostep.explanations.shapes import StepTable, WorkedSolution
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

    def __str__(self) -> str:
        return aligned(self.grid())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

        headings, *rows = self.grid()
        return f"<table>{row('th', headings)}{''.join(row('td', cells) for cells in rows)}</table>"


def aligned(grid: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in grid)


class Link(str):
    """An address. A notebook shows the workbench that it opens."""

    def _repr_html_(self) -> str:
        frame = 'title="Neurostep" width="100%" height="760" style="border: 0"'
        # IPython takes HTML that starts and ends as an iframe for a mistake, hence the div.
        return f'<div><iframe src="{escape(self)}" {frame}></iframe></div>'
