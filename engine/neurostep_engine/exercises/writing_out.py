"""An experiment with every number written out, so that it can be worked by hand."""

from typing import Any

from neurostep_engine.document import LARGEST
from neurostep_engine.layered.experiment import Data, LayeredExperiment, cell_of
from neurostep_engine.layered.recording import split_offsets
from neurostep_engine.layered.starting_weights import starting_weights
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.refusal import Refusal

MAX_SAMPLES, MAX_WEIGHTS = 64, 200


def fits_in_a_document(*arrays: Floats) -> bool:
    return all(abs(values).max() <= LARGEST for values in arrays)


def with_numbers(
    experiment: LayeredExperiment, data: Data, layers: list[Floats], **others: Any
) -> LayeredExperiment:
    """Each of `layers` has one row per neuron: its weights, then its offset if there is one."""
    network = experiment.network
    split = (split_offsets(rows + 0.0, network.offset != "none") for rows in layers)
    filled = [
        layer.model_copy(update={"weights": weights, "offsets": offsets})
        for layer, (weights, offsets) in zip(network.layers, split, strict=True)
    ]
    network = network.model_copy(update={"layers": filled})
    return experiment.model_copy(update={"data": data, "network": network, **others})


def typed_weights(trainer: Trainer) -> list[Floats]:
    """The weights at step 0, before a competitive rule scales them to unit length."""
    experiment = trainer.experiment
    unscaled = experiment.with_settings("learning", normalize=False)
    sizes = [trainer.data.inputs.shape[1], *(layer.size for layer in experiment.network.layers)]
    layers = [starting_weights(unscaled, index, sizes[index]) for index in range(trainer.depth)]
    for edit in experiment.edits:
        if edit.step == 0 and edit.kind == "weight":
            layers[edit.layer][cell_of(edit)] = edit.value
    return layers


def written_out(experiment: LayeredExperiment) -> LayeredExperiment:
    """The training samples as the network sees them, and its starting weights, as typed numbers."""
    trainer = Trainer(experiment)
    data, layers = trainer.data, typed_weights(trainer)
    if len(data.train) > MAX_SAMPLES:
        raise Refusal("exercise_samples", "data", given=len(data.train), limit=MAX_SAMPLES)
    if (count := sum(rows.size for rows in layers)) > MAX_WEIGHTS:
        raise Refusal("exercise_weights", "network.layers", given=count, limit=MAX_WEIGHTS)
    if any(layer.transfer == "stochastic" for layer in experiment.network.layers):
        raise Refusal("exercise_chance", "network.layers")
    if any(edit.step or edit.kind != "weight" for edit in experiment.edits):
        raise Refusal("exercise_edits", "edits")
    prepared = experiment.data.features or experiment.data.scaling != "none"
    inputs = data.inputs.round(4) if prepared else data.raw
    if not fits_in_a_document(inputs[data.train]):
        raise Refusal("exercise_inputs", "data.features", limit=LARGEST)
    samples = Data(
        inputs=(inputs[data.train] + 0.0).tolist(),
        targets=None if data.targets is None else data.targets[data.train].tolist(),
    )
    return with_numbers(experiment, samples, layers, edits=[])
