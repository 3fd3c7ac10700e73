"""A step worked by hand, by many students at once.

The kernel cannot round as it goes, take over a student's number, or slip within a step. This
can. Samples, rates, batches and chance come from the kernel's records, and with no rounding
and no slip it gives the kernel's numbers.
"""

from collections.abc import Callable
from copy import copy

import numpy as np

from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.rules import RULES
from neurostep_engine.layered.units import THRESHOLD_UNITS
from neurostep_engine.marking.answers import IN_FIGURES, Quantity
from neurostep_engine.marking.ledger import Ledger
from neurostep_engine.marking.rounding import Rounding
from neurostep_engine.marking.stretches import Moment, Stretch
from neurostep_engine.marking.units import output_of, slope_of
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.ties import TOLERANCE

Reader = Callable[["Pencil", int, Quantity, Floats], Floats]
"""Sees a layer's quantity (student, neuron, source), and returns the numbers to go on with."""


def _total(terms: Floats, axis: int) -> Floats:
    total = terms.sum(axis)
    return np.where(abs(total) <= TOLERANCE * abs(terms).sum(axis), 0.0, total)


class Pencil:
    def __init__(self, stretch: Stretch, rounded: Rounding) -> None:
        self.rounded, self.step = rounded, stretch.start
        self.ledgers = [
            Ledger(stretch, i, rounded) for i in range(len(stretch.terms[Term.WEIGHTS]))
        ]
        self.path = np.zeros(rounded.students, dtype=np.intp)
        """Students share a path while their threshold units and winners have agreed."""

    def fork(self) -> "Pencil":
        """No array is ever changed in place, so the two may share them."""
        twin = copy(self)
        twin.ledgers = [copy(ledger) for ledger in self.ledgers]
        return twin

    def work(self, moment: Moment, reader: Reader) -> None:
        self.moment, self._reader = moment, reader
        self._layers = moment.experiment.network.layers
        if self.step == 0:
            self._copy_out_start()
        self.step = moment.record.step
        if "stale_start" in moment.habits:
            for ledger in self.ledgers:
                ledger.weights = ledger.first
        stale = "stale_net" in moment.habits
        weights = [ledger.first if stale else ledger.weights for ledger in self.ledgers]
        with np.errstate(all="ignore"):
            inputs, net, outputs = self._forward(weights)
            signals = self._backward(weights, inputs, net, outputs)
            self._update(inputs, signals)

    def _copy_out_start(self) -> None:
        for index, ledger in enumerate(self.ledgers):
            given = ledger.first
            if self.moment.normalizes:
                given = self.rounded.normalized(given, self._layers[index].weights)
            ledger.first = ledger.weights = self._note_links(index, ("weights", "offsets"), given)

    def _update(self, inputs: list[Floats], signals: list[Floats]) -> None:
        moment, ledgers = self.moment, self.ledgers
        for index in reversed(range(len(ledgers))):
            ledger = ledgers[index]
            change = ledger.change(moment, inputs[index], signals[index][..., None])
            noted = self._note_links(index, ("weight_change", "offset_change"), change)
            ledger.move(change, noted)
        for index in reversed(range(len(ledgers))):
            ledger = ledgers[index]
            ledger.settle(moment, self._note_links(index, ("weights", "offsets"), ledger.weights))

    def _note(self, layer: int, quantity: Quantity, values: Floats) -> Floats:
        small = quantity in IN_FIGURES or quantity == "slope"
        seen = self._reader(self, layer, quantity, np.atleast_3d(values))
        return self.rounded(seen.reshape(values.shape), small, written=True)

    def _note_links(self, layer: int, names: tuple[Quantity, Quantity], rows: Floats) -> Floats:
        if self.moment.experiment.network.offset == "none":
            return self._note(layer, names[0], rows)
        parts = zip(names, (rows[..., :-1], rows[..., -1:]), strict=True)
        return np.concatenate([self._note(layer, *part) for part in parts], axis=2)

    def _decide(self, choices: Floats) -> Floats:
        if (choices != choices[0]).any():
            paths = np.column_stack([self.path, choices])
            self.path = np.unique(paths, axis=0, return_inverse=True)[1].ravel()
        return choices

    def _each(self, values: list[float]) -> Floats:
        return np.tile(values, (self.rounded.students, 1))

    def _forward(self, weights: list[Floats]) -> tuple[list[Floats], Floats, list[Floats]]:
        moment, rounded = self.moment, self.rounded
        constant = [moment.plan.constant] * (moment.experiment.network.offset != "none")
        sign = -1 if "offset_flipped" in moment.habits else 1
        x = self._each(moment.record.input)
        if moment.normalizes:
            typed = moment.experiment.data.inputs
            x = rounded.normalized(x, typed[moment.record.sample] if typed else None)
        inputs, outputs, o = [], [], rounded(x)
        for index, layer in enumerate(self._layers):
            inputs.append(np.hstack([o, sign * self._each(constant)])[:, None])
            net = self._note(index, "net", _total(rounded(weights[index] * inputs[-1]), 2))
            if layer.transfer == "stochastic":
                o = self._each(moment.record.layers[index].output)
            else:
                o = output_of(layer, rounded(net / layer.scale / moment.record.steepness), rounded)
            o = self._note(
                index, "output", self._decide(o) if layer.transfer in THRESHOLD_UNITS else o
            )
            outputs.append(o)
        return inputs, net, outputs

    def _slope(self, index: int, o: Floats) -> Floats:
        moment, layer = self.moment, self._layers[index]
        kind = "sigmoid" if "unipolar_slope" in moment.habits else layer.transfer
        slope = slope_of(kind, o, self.rounded) * moment.slope_factor
        slope = self._note(index, "slope", slope / layer.scale / moment.record.steepness)
        habit = "no_output_slope" if index == len(self._layers) - 1 else "no_hidden_slope"
        return np.ones_like(slope) if habit in moment.habits else slope

    def _winners(self, weights: Floats, x: Floats, net: Floats) -> Floats:
        terms = -((x - weights) ** 2) if self.moment.plan.by_distance else weights * x
        scores = self.rounded(terms).sum(2) if self.moment.plan.by_distance else net
        best = scores >= scores.max(1, keepdims=True) - TOLERANCE * abs(terms).sum((1, 2))[:, None]
        return self._decide(np.eye(scores.shape[1])[best.argmax(1)])

    def _signal(self, weights: Floats, x: Floats, net: Floats, o: Floats, slope: Floats) -> Floats:
        moment, plan, learning = self.moment, self.moment.plan, self.moment.experiment.learning
        if learning.rule == "winner_take_all":
            given = self._each(moment.record.layers[0].signal)
            return given if learning.neighbourhood else self._winners(weights, x, net)
        rule = RULES[learning.rule]
        d = (
            self.rounded(self._each(moment.record.target))
            if moment.record.target
            else np.zeros_like(o)
        )
        if rule.signal is None:
            scale = self._layers[-1].scale * moment.record.steepness
            return (d - o) / scale if plan.cross_entropy else plan.loss_factor * (d - o) * slope
        net = o if "lms_output" in moment.habits else net
        net = np.where(abs(d - net) < TOLERANCE * abs(net), d, net)
        signal: Floats = np.vectorize(rule.signal, otypes=[float])(d, net, o)
        return plan.signal_factor * signal

    def _backward(
        self, weights: list[Floats], inputs: list[Floats], net: Floats, outputs: list[Floats]
    ) -> list[Floats]:
        rounded, top = self.rounded, len(outputs) - 1
        slopes = [self._slope(index, o) for index, o in enumerate(outputs)]
        signal = self._signal(weights[top], inputs[top], net, outputs[top], slopes[top])
        signals = [self._note(top, "signal", signal * self.moment.signal_factor)]
        for index in reversed(range(top)):
            above, w = signals[0][..., None], weights[index + 1]
            if "updated_weights" in self.moment.habits:
                w = rounded(w + self.moment.rate * above * inputs[index + 1])
            blame = rounded(above * w[..., : slopes[index].shape[1]], small=True).sum(1)
            signal = rounded(blame, small=True) * slopes[index]
            signals.insert(0, self._note(index, "signal", signal))
        return signals
