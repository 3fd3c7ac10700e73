"""The stretches of the kernel's run that a student has worked through."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import numpy as np

from neurostep_engine.layered.experiment import LayeredExperiment, Stop
from neurostep_engine.layered.kernel.layout import Plan, Term
from neurostep_engine.layered.state import LayerRecord, LayerWeights, StepRecord
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.refusal import Refusal
from neurostep_engine.studies.pacing import Work, advance_to

# After a longer gap than this, the student must have started from the program's weights.
BY_HAND = 64
MAX_STEPS, MAX_NUMBERS = 600, 600_000
KEPT_TERMS = (Term.WEIGHTS, Term.PENDING, Term.CHANGE, Term.MEAN, Term.SQUARE, Term.KEPT)

Habit = Literal[
    "updated_weights",
    "no_output_slope",
    "no_hidden_slope",
    "unipolar_slope",
    "lms_output",
    "stale_net",
    "stale_start",
    "offset_flipped",
    "offset_change_flipped",
    "change_before_limits",
]


class Moment(NamedTuple):
    """What one step is given. The defaults are those of correct work."""

    experiment: LayeredExperiment
    plan: Plan
    record: StepRecord
    free: list[Floats]
    """For each layer, 1 where a link may learn."""
    edited: list[Floats]
    """The weights that were set by hand after the step; NaN elsewhere."""
    habits: tuple[Habit, ...] = ()
    signal_factor: float = 1
    slope_factor: float = 1
    rate_factor: float = 1

    @property
    def normalizes(self) -> bool:
        learning = self.experiment.learning
        return learning.rule == "winner_take_all" and bool(learning.normalize)

    @property
    def rate(self) -> float:
        return self.record.rate * self.rate_factor


class Stretch(NamedTuple):
    start: int
    terms: dict[Term, list[Floats]]
    """At the start: for each layer, one row per neuron."""
    progress: np.void
    layers: list[LayerWeights]
    """The weights at step 0, if it starts there."""
    moments: list[Moment]

    @property
    def size(self) -> int:
        """How many weights the network has."""
        return sum(matrix.size for matrix in self.terms[Term.WEIGHTS])

    def at(self, step: int) -> list[LayerRecord] | list[LayerWeights]:
        return self.moments[step - self.start - 1].record.layers if step else self.layers


def _matrices(trainer: Trainer, term: Term) -> list[Floats]:
    return [trainer.memory.matrix(term, layer).copy() for layer in range(trainer.depth)]


def _follow(trainer: Trainer, end: int) -> Work[Stretch]:
    start, moments = trainer.step, []
    terms = {term: _matrices(trainer, term) for term in KEPT_TERMS}
    progress = trainer.memory.progress_cell.copy()[0]
    layers = [] if start else trainer.state().layers
    for step in range(start + 1, end + 1):
        free = _matrices(trainer, Term.FREE)
        if not (record := trainer.next_record()):
            break
        edited = [
            np.where(weights == trainer.learned_weights(layer), np.nan, weights)
            for layer, weights in enumerate(_matrices(trainer, Term.WEIGHTS))
        ]
        moments.append(Moment(trainer.experiment, trainer.plan, record, free, edited))
        if step % 8 == 0:
            yield None
    return Stretch(start, terms, progress, layers, moments)


def stretches(trainer: Trainer, steps: Iterable[int], begun: int = 0) -> Work[list[Stretch]]:
    """Cover those steps that the run reaches. A new stretch starts from the weights at `begun`."""
    spans = [[0, 1]]
    for step in sorted(set(steps) - {0}):
        if spans[-1][0] < begun < step and spans[-1][1] <= begun:
            spans.append([begun, begun])
        if step - spans[-1][1] > BY_HAND:
            spans.append([step - 1, step])
        spans[-1][1] = step
    length = sum(end - start for start, end in spans)
    if length > MAX_STEPS or length * trainer.record_size > MAX_NUMBERS:
        raise Refusal("too_much_to_mark", "answers")
    found = []
    for start, end in spans:
        yield from advance_to(trainer, start)
        found.append((yield from _follow(trainer, end)))
    return found


def rerun(stretch: Stretch, altered: LayeredExperiment) -> Work[Stretch]:
    """The same steps of an altered document, even past its own stop."""
    end = stretch.start + len(stretch.moments)
    stop = Stop(steps=end)
    trainer = Trainer(altered.model_copy(update={"stop": stop}))
    if stretch.start:
        trainer.memory.progress_cell[0] = stretch.progress
        for term, matrices in stretch.terms.items():
            for layer, matrix in enumerate(matrices):
                trainer.memory.matrix(term, layer)[:] = matrix
    return (yield from _follow(trainer, end))
