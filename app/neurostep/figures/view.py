"""What a watcher wants drawn."""

from typing import Annotated

from pydantic import Field

from neurostep_engine.document import Part

Count = Annotated[int, Field(ge=0, le=10**6)]
Span = tuple[Annotated[float, Field(ge=-1e30, le=1e30)], Annotated[float, Field(ge=-1e30, le=1e30)]]


class View(Part):
    """Indexes that the document does not have fall back to their defaults."""

    axes: tuple[Count, Count] | None = None
    """The raw inputs along the plane's two axes. Null for the scene's."""
    bounds: tuple[Span, Span] | None = None
    """Null for the scene's."""
    neuron: tuple[Count, Count] | None = None
    """The layer and neuron to draw on the plane, in place of the network's answer."""
    first_row: Count = 0
    """The first of the samples whose outputs are sent."""
    weights_over_time: bool = False
