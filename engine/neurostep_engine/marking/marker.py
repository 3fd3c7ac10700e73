"""Marks answers against the engine's own run."""

from collections.abc import Sequence

import numpy as np

from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import Matrix, Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.marking.answers import IN_FIGURES, Answer, Ask, Mark, Marking, Place
from neurostep_engine.marking.reading import read
from neurostep_engine.refusal import Refusal


def expected_values(experiment: LayeredExperiment, asks: Sequence[Ask]) -> list[Vector | Matrix]:
    """The right answer to each ask. Refuses a step, layer or quantity that the run lacks."""
    trainer, found = Trainer(experiment), {}
    for index, ask in sorted(enumerate(asks), key=lambda pair: pair[1].step):
        trainer.advance(ask.step - trainer.step)
        if trainer.step < ask.step:
            raise Refusal("step_past_end", f"answers[{index}].step", end=trainer.step)
        if ask.layer >= trainer.depth:
            raise Refusal("answer_layer", f"answers[{index}].layer", last=trainer.depth - 1)
        layer = (trainer.record() or trainer.state()).layers[ask.layer]
        found[index] = getattr(layer, ask.quantity, None)
        if found[index] is None:
            field = f"answers[{index}].quantity"
            raise Refusal("no_such_quantity", field, quantity=ask.quantity, step=ask.step)
    return [found[index] for index in range(len(asks))]


def mark(experiment: LayeredExperiment, answers: Sequence[Answer], decimals: int = 3) -> Marking:
    marks, wrong = [], []
    for index, expected in enumerate(expected_values(experiment, answers)):
        answer, truth = answers[index], np.array(expected).reshape(len(expected), -1)
        values = read(answer.value, truth.shape, f"answers[{index}].value").values
        right = abs(values - truth) <= 0.500001 * 10.0 ** -(answer.decimals or decimals)
        if answer.quantity in IN_FIGURES:
            right &= (values != 0) | (truth == 0)
        cells = np.where(right, "right", np.where(np.isnan(values), "blank", "wrong"))
        ask = answer.model_dump(include={"step", "layer", "quantity"})
        for neuron, source in np.argwhere(cells == "wrong").tolist():
            wrong.append(Place(**ask, answer=index, neuron=neuron, source=source))
        marks.append(
            Mark(
                correct=bool(right.all()),
                verdict="right" if right.all() else "wrong",
                expected=expected,
                cells=cells.tolist(),
                credit=right.mean(),
            )
        )
    first = min(wrong, key=lambda place: place.step, default=None)
    return Marking(correct=all(m.correct for m in marks), marks=marks, first_wrong=first, slips=[])
