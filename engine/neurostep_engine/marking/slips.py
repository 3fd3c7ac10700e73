"""The conventions and mistakes that the marker knows, commonest first."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from neurostep_engine.layered.experiment import LayeredExperiment, Textbook
from neurostep_engine.layered.rules import RULES
from neurostep_engine.layered.textbooks import BOOKS, Conventions, with_conventions
from neurostep_engine.marking.sheet import Notation
from neurostep_engine.marking.stretches import Habit, Moment


class Suspect(NamedTuple):
    """Correct work with one thing altered: the document, the working, or how it is written."""

    name: str
    variant: str = "message"
    kind: Literal["convention", "mistake"] = "mistake"
    books: tuple[Textbook, ...] = ()
    document: LayeredExperiment | None = None
    habits: tuple[Habit, ...] = ()
    signal_factor: float = 1
    slope_factor: float = 1
    rate_factor: float | None = 1
    """None leaves the rate out."""
    notation: Notation | None = None

    def at(self, moment: Moment) -> Moment:
        return moment._replace(
            habits=self.habits,
            signal_factor=self.signal_factor,
            slope_factor=self.slope_factor,
            rate_factor=self.rate_factor or 1 / moment.record.rate,
        )


def _books(**settings: Any) -> tuple[Textbook, ...]:
    """Those that follow each setting: one value, or any of a tuple."""
    return tuple(
        name
        for name, book in BOOKS.items()
        if all(
            getattr(book.conventions, key) in (value if isinstance(value, tuple) else (value,))
            for key, value in settings.items()
        )
    )


def _convention(name: str, variant: str, books: tuple[Textbook, ...] = (), **how: Any) -> Suspect:
    return Suspect(name, variant, "convention", books, **how)


def _setting(base: LayeredExperiment, name: str, variant: str, **settings: Any) -> Suspect:
    document = with_conventions(base, Conventions(**settings))
    return _convention(name, variant, _books(**settings), document=document)


def _layers(base: LayeredExperiment, only: str = "", **settings: Any) -> LayeredExperiment:
    """With new settings for every layer, or only for those with one transfer function."""
    layers = [
        layer.model_copy(update=settings) if only in ("", layer.transfer) else layer
        for layer in base.network.layers
    ]
    return base.with_settings("network", layers=layers)


def _negated(*quantities: str) -> Notation:
    return lambda quantity, values: -values if quantity in quantities else values


def _ties(base: LayeredExperiment) -> Iterator[Suspect]:
    transfers = {layer.transfer for layer in base.network.layers}
    if transfers & {"step", "sign"}:
        for side in ("high", "low", "zero") if "sign" in transfers else ("high", "low"):
            yield _setting(base, "at_zero", side, at_zero=side)
        yield _convention("no_margin", "message", document=_layers(base, margin=0.0))


def _offsets(base: LayeredExperiment) -> Iterator[Suspect]:
    if base.network.offset == "none":
        return
    other = "bias" if base.network.offset == "threshold" else "threshold"
    books, learns = _books(offset=other), base.learning.learn_offsets
    yield _convention("offset_sign", other, books, habits=("offset_flipped",))
    yield _setting(
        base, "offsets_frozen" if learns else "offsets_learned", "message", learn_offsets=not learns
    )
    yield _convention("offset_negated", other, books, notation=_negated("offsets", "offset_change"))
    yield Suspect("offset_change_sign", habits=("offset_change_flipped",))
    zeroed = with_conventions(base, Conventions(offset="none"))
    absent = with_conventions(zeroed, Conventions(offset=base.network.offset, learn_offsets=False))
    yield _convention("no_offset", "message", document=absent)


def _factors(base: LayeredExperiment) -> Iterator[Suspect]:
    learning = base.learning
    if RULES[learning.rule].units == "threshold":
        if learning.rule == "perceptron" and base.network.layers[0].transfer == "sign":
            yield _setting(base, "factor_two", "single_step", perceptron="mistake")
            books = _books(perceptron=("mistake", "binary"))
            yield _convention("factor_two", "single_step", books, rate_factor=0.5)
        else:
            yield _convention(
                "factor_two", "double_step", _books(perceptron="error"), signal_factor=2
            )
    elif RULES[learning.rule].gradient and learning.loss != "cross_entropy":
        other = "sse" if learning.loss == "half_sse" else "half_sse"
        yield _setting(base, "factor_two", other, loss=other)


def _transfers(base: LayeredExperiment) -> Iterator[Suspect]:
    tanh = _layers(base, "bipolar_sigmoid", transfer="tanh")
    yield _convention("tanh_for_bipolar", "tanh", document=tanh)
    yield _convention("tanh_for_bipolar", "tanh", document=tanh, slope_factor=0.5)
    bipolar = _layers(base, "tanh", transfer="bipolar_sigmoid")
    yield _convention("tanh_for_bipolar", "bipolar", ("han", "zurada"), document=bipolar)


def _mistakes(base: LayeredExperiment) -> Iterator[Suspect]:
    rule, deep = base.learning.rule, len(base.network.layers) > 1
    if deep:
        yield Suspect("updated_weights", habits=("updated_weights",))
    if RULES[rule].units == "sloped":
        yield Suspect("missing_slope", habits=("no_output_slope", "no_hidden_slope"))
        if deep:
            yield Suspect("missing_slope", "hidden", habits=("no_hidden_slope",))
            yield Suspect("missing_slope", habits=("no_output_slope",))
    if RULES[rule].corrects:
        yield Suspect("error_sign", signal_factor=-1)
        yield _convention("sensitivity", "message", ("hagan",), notation=_negated("signal"))
    yield Suspect("error_sign", "subtracted", rate_factor=-1)
    yield Suspect("missing_rate", rate_factor=None)
    if RULES[rule].corrects == "net":
        yield Suspect("lms_output", habits=("lms_output",))
    yield Suspect("stale_weights", habits=("stale_net",))
    yield Suspect("stale_weights", habits=("stale_start",))


def _updates(base: LayeredExperiment) -> Iterator[Suspect]:
    learning = base.learning
    if learning.rule in ("hebb", "correlation"):
        for factor in ("output", "target"):
            yield _setting(base, "hebb_form", factor, hebb=factor)
    if learning.batch != 1:
        for way in ("sum", "mean"):
            yield _setting(base, "batch_combine", way, batch_combine=way)
        yield Suspect("missing_batch", document=base.with_settings("learning", batch=1))
    if learning.momentum:
        for form in ("plain", "damped"):
            yield _setting(base, "momentum_form", form, momentum_form=form)
        yield Suspect("missing_momentum", document=base.with_settings("learning", momentum=0.0))
    if learning.rule == "winner_take_all":
        for variant, when in (("always", True), ("start", "start"), ("never", False)):
            yield _setting(base, "normalize", variant, normalize=when)
        for measure in ("dot", "distance"):
            yield _setting(base, "winner", measure, winner=measure)
        yield _setting(base, "winner", "distance", winner="distance", normalize=False)
    if learning.weight_limit or learning.rule == "winner_take_all":
        yield _convention("change_before_limits", "message", habits=("change_before_limits",))
        yield Suspect("missing_limit", document=base.with_settings("learning", weight_limit=None))


def _rarer(base: LayeredExperiment) -> Iterator[Suspect]:
    learning, transfers = base.learning, {layer.transfer for layer in base.network.layers}
    if RULES[learning.rule].gradient and learning.loss != "cross_entropy":
        # Hagan's LMS keeps the 2 beside the rate, and out of the signal.
        other, factor = ("sse", 2) if learning.loss == "half_sse" else ("half_sse", 0.5)
        yield _convention("factor_two", other, _books(loss=other), rate_factor=factor)
    if "bipolar_sigmoid" in transfers:
        yield Suspect("slope_formula", "no_half", slope_factor=2)
    if transfers & {"bipolar_sigmoid", "tanh"}:
        yield Suspect("slope_formula", "unipolar", habits=("unipolar_slope",))
    for given, used in (
        ("bipolar_sigmoid", "sigmoid"),
        ("sigmoid", "bipolar_sigmoid"),
        ("sign", "step"),
        ("step", "sign"),
    ):
        yield Suspect("polarity", document=_layers(base, given, transfer=used))
    if learning.rule == "hebb":
        yield Suspect("net_for_output", document=_layers(base, transfer="linear"))
    yield _convention(
        "transposed",
        "message",
        tuple(name for name, book in BOOKS.items() if book.neuron == "column"),
        notation=lambda _, v: np.swapaxes(v, 1, 2) if v.shape[1] == v.shape[2] else v,
    )


def suspects(base: LayeredExperiment) -> Iterator[Suspect]:
    for group in (_ties, _offsets, _factors, _transfers, _mistakes, _updates, _rarer):
        yield from (suspect for suspect in group(base) if suspect.document != base)
