"""What a student needs in order to work the next steps, with none of their answers."""

from neurostep_engine import Refusal
from neurostep_engine.document import Part
from neurostep_engine.layered.state import LayerWeights, Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.studies.pacing import Work, advance_to


class GivenStep(Part):
    step: int
    input: Vector
    """As the network sees it: derived, scaled and normalised."""
    target: Vector | None
    rate: float


class Givens(Part):
    start: int
    layers: list[LayerWeights]
    """The weights at `start`."""
    steps: list[GivenStep]
    """Fewer than were asked for, if the run ends."""


def givens(trainer: Trainer, start: int, count: int) -> Work[Givens]:
    yield from advance_to(trainer, start)
    if trainer.step < start:
        raise Refusal("step_past_end", "start", end=trainer.step)
    layers, steps = trainer.state().layers, []
    for _ in range(count):
        if record := trainer.next_record():
            steps.append(GivenStep(**record.model_dump(include=set(GivenStep.model_fields))))
        yield None
    return Givens(start=start, layers=layers, steps=steps)
