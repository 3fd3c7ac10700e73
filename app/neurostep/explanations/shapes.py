"""What is asked of a worked solution, and what comes back."""

from typing import Annotated, Literal

from pydantic import Field

from neurostep.explanations.digits import MAX_DECIMALS
from neurostep.wording import Language
from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import Position

Phase = Literal["forward", "error", "backward", "update"]
Form = Literal["weights", "matrix", "brief"]


class WorkingOptions(Part):
    form: Form = "weights"
    """Every weight, whole matrices, or briefly the way to one weight."""
    decimals: Annotated[int, Field(ge=0, le=MAX_DECIMALS)] = 4
    round_as_you_go: bool = False
    """Each result is what a calculator gives from the printed operands."""
    layer: Position | None = None
    """With `neuron` and `source`, what to follow. Default: the weight that is pulled hardest."""
    neuron: Position = 0
    source: Annotated[int, Field(ge=-1)] | None = None
    """-1 is the neuron's offset."""
    aids: bool = True
    """Whether to work out the derivation and the signal flow, which take longer than the step."""


class WorkedLine(Part):
    """symbol = formula = numbers = result, in TeX. A line that only states has just `tex`."""

    tex: str
    linked: str
    r"""The same, with each number in \htmlData{spot=layer_neuron[_source]}{…}."""
    phase: Phase
    why: str = ""
    """A sentence, with any TeX between dollar signs."""
    layer: int | None = None
    symbol: str = ""
    formula: str = ""
    numbers: str = ""
    result: str = ""
    exact: bool = True
    """Whether the printed operands give the printed result to its last digit."""


class WorkedPart(Part):
    name: str
    title: str
    why: str
    lines: list[WorkedLine]


class ShownNumber(Part):
    text: str
    spot: str


class FlowBox(Part):
    name: str
    mark: str
    """A superscript."""
    rows: list[list[ShownNumber]]


class FlowLayer(Part):
    weights: FlowBox
    net: FlowBox
    output: FlowBox
    blame: FlowBox
    """The error that reaches the layer's outputs."""
    slope: FlowBox | None
    signal: FlowBox
    change: FlowBox


class SignalFlow(Part):
    input: FlowBox
    target: FlowBox
    layers: list[FlowLayer]


class Explanation(Part):
    step: int
    title: str
    summary: str
    """Why the step did what it did."""
    form: Form
    """A network too large for matrices is worked by weight."""
    parts: list[WorkedPart]
    derivation: list[WorkedLine]
    """For the delta rule, LMS and backpropagation."""
    flow: SignalFlow | None
    """For the delta rule and backpropagation."""


class WorkedSolution(Part):
    title: str
    """The user's own text, not TeX."""
    language: Language
    steps: list[Explanation]


class StepColumn(Part):
    name: str
    tex: str
    group: Literal["input", "target", "net", "output", "error", "signal", "winner", "weights"]
    spot: str


class StepRow(Part):
    step: int
    epoch: int | None
    values: list[float | None]
    cells: list[str]
    changed: list[bool]
    edited: bool
    """Whether an edit by hand followed the step."""


class StepTable(Part):
    columns: list[StepColumn]
    rows: list[StepRow]
