"""The form of a lesson file. docs/lessons.md describes it for authors."""

from typing import Annotated, Any, Literal

from pydantic import Field, JsonValue, WrapValidator

from neurostep.wording import Language
from neurostep_engine.document import Part, Positive, Step, one_of

Panel = Literal["side", "network", "plane", "working", "chart"]
Stride = Literal["phase", "sample", "epoch"]
Place = Annotated[Step | Literal["end"], WrapValidator(one_of("lesson_step"))]
Speed = Annotated[Positive | Literal["full"], WrapValidator(one_of("lesson_speed"))]


class LessonView(Part):
    """Where the workbench stands, and what it shows."""

    step: Place = 0
    stride: Stride | None = None
    speed: Speed | None = None
    """Steps a second. Left out, it suits the run's length."""
    tabs: dict[Panel, str] = {}
    enlarged: Literal["network", "plane", "working", "chart"] | None = None
    """The panel that takes the room of the other figures, on a wide screen."""
    tab_settings: dict[str, dict[str, JsonValue]] = {}
    """By tab id. Each tab defines its own."""


class Action(LessonView):
    """A prompt's "Run it". It always starts from the lesson's own experiment and view."""

    remove: list[str] = []
    """Dotted paths to take out of the experiment, before the changes."""
    changes: dict[str, Any] = {}
    play: bool = False


class Question(Part):
    ask: str
    answer: str


class Prompt(Part):
    text: dict[Language, Question]
    run: Action | None = None


class Text(Part):
    title: Annotated[str, Field(max_length=200)]
    summary: str
    body: str


class LessonFile(LessonView):
    experiment: dict[str, Any]
    reconstructed: bool = False
    picture_step: Place = "end"
    """The step that the index's picture shows."""
    text: dict[Language, Text]
    prompts: list[Prompt] = []
