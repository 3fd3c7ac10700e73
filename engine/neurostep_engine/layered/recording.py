"""Copies the kernel's buffers into a record."""

from typing import TYPE_CHECKING

from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.state import LayerRecord, Matrix, Review, StepRecord, Vector
from neurostep_engine.layered.units import THRESHOLD_UNITS
from neurostep_engine.numerics.compiler import Floats

if TYPE_CHECKING:
    from neurostep_engine.layered.trainer import Trainer


def split_offsets(rows: Floats, has_offsets: bool) -> tuple[Matrix, Vector | None]:
    weights = rows.tolist()
    return weights, [row.pop() for row in weights] if has_offsets else None


def _layer_record(trainer: "Trainer", index: int) -> LayerRecord:
    memory, net = trainer.memory, trainer.memory.net
    neurons, after = memory.neurons(index), trainer.learned_weights(index)
    before = memory.matrix(Term.WEIGHTS_BEFORE, index)
    weights, offsets = split_offsets(after, trainer.has_offsets)
    weight_change, offset_change = split_offsets(after - before, trainer.has_offsets)
    sloped = trainer.experiment.network.layers[index].transfer not in THRESHOLD_UNITS
    return LayerRecord(
        net=(net.nets[neurons] + 0.0).tolist(),
        output=(net.outputs[neurons] + 0.0).tolist(),
        slope=net.slopes[neurons].tolist() if sloped else None,
        signal=(net.signals[neurons] + 0.0).tolist(),
        weight_change=weight_change,
        offset_change=offset_change,
        weights=weights,
        offsets=offsets,
    )


def make_record(trainer: "Trainer") -> StepRecord:
    plan, progress, learning = trainer.plan, trainer.memory.progress, trainer.experiment.learning
    step, sample = trainer.step, int(progress["sample"])
    review = None
    if step % plan.samples == 0 and (learning.adaptive_rate or learning.steepness):
        review = Review(
            error_before=progress["error_before"],
            error_after=progress["error_after"],
            undone=bool(progress["undone"]),
            next_rate=progress["next_rate"],
            next_steepness=progress["steepness"],
        )
    return StepRecord(
        step=step,
        epoch=(step - 1) // plan.samples + 1,
        sample=int(trainer.data.train[sample]),
        input=trainer.samples.inputs[sample].tolist(),
        target=trainer.samples.targets[sample].tolist() if trainer.supervised else None,
        layers=[_layer_record(trainer, index) for index in range(trainer.depth)],
        rate=progress["rate_used"],
        steepness=progress["steepness_used"],
        batched=int(progress["batched"]),
        updated=bool(progress["updated"]),
        mistake=bool(progress["mistaken"]) if trainer.supervised else None,
        winner=int(progress["winner"]) if learning.rule == "winner_take_all" else None,
        radius=progress["radius"] if learning.neighbourhood else None,
        review=review,
    )
