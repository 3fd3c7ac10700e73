"""What describes a whole session."""

from neurostep_engine.cell.experiment import CellExperiment
from neurostep_engine.cell.state import CellState
from neurostep_engine.document import Part
from neurostep_engine.graph.experiment import GraphExperiment
from neurostep_engine.graph.state import GraphState
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import LayeredState


class _Identified(Part):
    id: str
    """A secret: whoever has it can drive and delete the session."""


class LayeredSessionReply(LayeredState, _Identified):
    experiment: LayeredExperiment


class CellSessionReply(CellState, _Identified):
    experiment: CellExperiment


class GraphSessionReply(GraphState, _Identified):
    experiment: GraphExperiment


# The state, and the experiment with every default written out.
SessionReply = LayeredSessionReply | CellSessionReply | GraphSessionReply
