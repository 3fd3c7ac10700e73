"""What clients send to a session, over REST or its websocket."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from neurostep.figures.view import View
from neurostep.wording import Language
from neurostep_engine.document import Part, Step


class StepBy(Part):
    count: int = 1
    """Negative goes back."""


class SeekTo(Part):
    step: int


class Revision(Part):
    changes: dict[str, Any]
    """Top-level keys of the experiment to replace. With `model`, it is a whole new document."""
    step: int = 0
    """Where to put the cursor afterwards."""


class Message(Part):
    id: Step | None = None
    """Comes back as `reply_to`."""


class StepMessage(Message, StepBy):
    type: Literal["step"]


class SeekMessage(Message, SeekTo):
    type: Literal["seek"]
    before_update: bool = False
    """Draw the figures with the weights from before the step, for its early phases."""


class ReviseMessage(Message, Revision):
    type: Literal["revise"]


class MistakeMessage(Message):
    type: Literal["next_mistake"]


class PlayMessage(Message):
    type: Literal["play"]
    steps_per_second: Annotated[float, Field(ge=0.001, le=1e12)] | None = None
    """Null for full speed."""


class PauseMessage(Message):
    type: Literal["pause"]
    step: int | None = None
    """The step on the client's screen, where play should come to rest."""


class WatchMessage(Message):
    """Asks for the scene, and for figures with every state."""

    type: Literal["watch"]
    view: View = View()
    language: Language | None = None


class NextMessage(Message):
    """A watcher has drawn the frames up to `seen`, and is ready for more."""

    type: Literal["next"]
    seen: Step


ClientMessage = Annotated[
    StepMessage
    | SeekMessage
    | ReviseMessage
    | MistakeMessage
    | PlayMessage
    | PauseMessage
    | WatchMessage
    | NextMessage,
    Field(discriminator="type"),
]
CLIENT_MESSAGE: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)
