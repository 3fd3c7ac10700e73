"""What a cell reports about itself."""

from typing import Literal

from neurostep_engine.document import Part
from neurostep_engine.machine import BaseState

Condition = Literal["polarised", "depolarised", "hyperpolarised", "spiking", "refractory"]


class Arrival(Part):
    synapse: int
    change: float
    """Its strength, negative if it inhibits."""


class CellRecord(Part):
    """What one step of 0.1 ms did."""

    step: int
    before: float
    leaked: float | None
    """The potential after the leak; null while a spike sets it."""
    arrivals: list[Arrival]
    ignored: bool
    """Whether the cell was spiking or refractory, so that arrivals had no effect."""
    summed: float | None
    """The potential that was compared with the threshold; null if `ignored`."""
    fired: bool
    potential: float


class CellState(BaseState):
    model: Literal["cell"] = "cell"
    time: float
    potential: float
    condition: Condition
    spikes: list[float]
    """When the cell has fired so far."""
    record: CellRecord | None
