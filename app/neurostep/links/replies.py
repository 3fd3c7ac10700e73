"""What the server says of a link."""

from neurostep.links.moment import LinkView, Moment
from neurostep_engine.cell.experiment import CellExperiment
from neurostep_engine.cell.state import CellState
from neurostep_engine.document import Part
from neurostep_engine.graph.experiment import GraphExperiment
from neurostep_engine.graph.state import GraphState
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import LayeredState


class PublicAddress(Part):
    url: str
    loopback_only: bool
    """Only the server's own machine can open it."""


class ShortLink(PublicAddress):
    id: str


class _Viewed(Part):
    view: LinkView


class LayeredLinkReply(LayeredState, _Viewed):
    experiment: LayeredExperiment


class CellLinkReply(CellState, _Viewed):
    experiment: CellExperiment


class GraphLinkReply(GraphState, _Viewed):
    experiment: GraphExperiment


class OpenedLink(Moment):
    session: str
    """The id of a new session at the link's step."""


LinkReply = LayeredLinkReply | CellLinkReply | GraphLinkReply
