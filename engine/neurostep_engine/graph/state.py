"""What a graph reports about itself."""

from typing import Literal

from neurostep_engine.document import Part
from neurostep_engine.machine import BaseState


class NeuronUpdate(Part):
    node: int
    net: float
    probability: float | None
    """Of firing; null at temperature 0."""
    before: int
    output: int


class GraphRecord(Part):
    """What one step did."""

    step: int
    arrived: list[int]
    """What each of the document's links delivered: x_i(t − τ_ij)."""
    updates: list[NeuronUpdate]
    weights: list[float]
    """When a memory updates one neuron: the weight into it from each."""
    outputs: list[int]


class Repetition(Part):
    """From step `since`, the run repeats every `period` steps. Period 1 is a fixed point."""

    since: int
    period: int


class GraphState(BaseState):
    model: Literal["graph"] = "graph"
    outputs: list[int]
    earlier: list[list[int]]
    """The outputs 1, 2, … steps ago, as far back as any is still on its way along a link."""
    flow: Literal["feedforward", "feedback"]
    loop: list[int]
    """A closed path of nodes, which shows that there is feedback."""
    repetition: Repetition | None
    """Null until the run is seen to repeat, and always above temperature 0."""
    energy: float | None
    """Null unless neurons are linked symmetrically, with unit delays and not to themselves."""
    overlaps: list[float]
    """With each stored pattern: 1 is the pattern, and −1 its negative."""
    record: GraphRecord | None
