"""Changes to a document that may help. A remedy is a few of them that were seen to work."""

from collections.abc import Callable
from typing import Any, NamedTuple

from neurostep_engine.document import LARGEST
from neurostep_engine.layered.experiment import (
    Layer,
    LayeredExperiment,
    Learning,
    Stop,
    TransferName,
)
from neurostep_engine.layered.state import Matrix

Change = Callable[[LayeredExperiment], LayeredExperiment]


class Mend(NamedTuple):
    name: str
    value: float | str | list[int] | None
    apply: Change


def _changed_layers(document: LayeredExperiment, which: slice, **values: Any) -> LayeredExperiment:
    layers = list(document.network.layers)
    layers[which] = [layer.model_copy(update=values) for layer in layers[which]]
    return document.with_settings("network", layers=layers)


def setting(name: str, value: float) -> Mend:
    """A number of `learning`, to one significant figure."""
    rounded = float(f"{min(value, LARGEST):.0e}")
    return Mend(
        name, rounded, lambda document: document.with_settings("learning", **{name: rounded})
    )


def rate(value: float) -> Mend:
    return setting("rate", max(value, 1e-300))


def epochs(count: int) -> Mend:
    return Mend("epochs", count, lambda d: d.with_settings("stop", steps=None, epochs=count))


def fresh_weights(seed: int) -> Mend:
    def apply(document: LayeredExperiment) -> LayeredExperiment:
        drawn = _changed_layers(document, slice(None), weights=None, offsets=None)
        return drawn.with_settings("network", init="xavier").model_copy(update={"seed": seed})

    return Mend("fresh_weights", seed, apply)


def weights_on_samples(weights: Matrix) -> Mend:
    return Mend("on_samples", None, lambda d: _changed_layers(d, slice(1), weights=weights))


def output_transfer(transfer: TransferName) -> Mend:
    last = slice(-1, None)
    return Mend("output_transfer", transfer, lambda d: _changed_layers(d, last, transfer=transfer))


def hidden_transfer(transfer: TransferName) -> Mend:
    hidden = slice(-1)
    return Mend(
        "hidden_transfer", transfer, lambda d: _changed_layers(d, hidden, transfer=transfer)
    )


def hidden_layers(sizes: list[int], output: TransferName) -> Mend:
    """A new network of tanh units, under plain backpropagation."""

    def apply(document: LayeredExperiment) -> LayeredExperiment:
        layers = [Layer(size=size, transfer="tanh") for size in sizes]
        layers.append(Layer(size=document.network.layers[-1].size, transfer=output))
        offset = "bias" if document.network.offset == "bias" else "threshold"
        learning = Learning(
            rule="backprop",
            rate=document.learning.rate,
            loss="cross_entropy" if output == "softmax" else "half_sse",
        )
        stop = Stop(epochs=document.stop.epochs or 1000, error=document.stop.error)
        rebuilt = document.with_settings("network", layers=layers, offset=offset, init="xavier")
        return rebuilt.model_copy(update={"learning": learning, "stop": stop})

    return Mend("hidden_layers", sizes, apply)


def delta_rule(output: TransferName) -> Mend:
    def apply(document: LayeredExperiment) -> LayeredExperiment:
        smooth = output_transfer(output).apply(document).with_settings("learning", rule="delta")
        return smooth.with_settings("stop", clean_epoch=False, epochs=document.stop.epochs or 1000)

    return Mend("delta_rule", None, apply)


def without_samples(rows: list[int]) -> Mend:
    dropped = set(rows)

    def kept(table: Matrix | None) -> Matrix | None:
        return table and [row for index, row in enumerate(table) if index not in dropped]

    def apply(d: LayeredExperiment) -> LayeredExperiment:
        return d.with_settings("data", inputs=kept(d.data.inputs), targets=kept(d.data.targets))

    return Mend("without_samples", [row + 1 for row in rows], apply)


def new_targets(targets: Matrix) -> Mend:
    return Mend("rescale_targets", None, lambda d: d.with_settings("data", targets=targets))


def _free(document: LayeredExperiment) -> LayeredExperiment:
    if document.network.offset == "none":
        document = document.with_settings("network", offset="threshold")
    released = _changed_layers(document, slice(None), frozen=[], cut=[])
    return released.with_settings("learning", learn_offsets=True)


FREE_WEIGHTS = Mend("free_weights", None, _free)
STANDARDISE = Mend("standardise", None, lambda d: d.with_settings("data", scaling="standard"))
NO_PENALTY = Mend("no_penalty", None, lambda d: d.with_settings("learning", l1=0.0, l2=0.0))
NO_LIMIT = Mend("no_limit", None, lambda d: d.with_settings("learning", weight_limit=None))
