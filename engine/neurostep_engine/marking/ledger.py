"""One layer's weights as the pencil keeps them, with all else that a later update needs."""

import numpy as np

from neurostep_engine.marking.rounding import Rounding
from neurostep_engine.marking.stretches import KEPT_TERMS, Moment, Stretch
from neurostep_engine.numerics.compiler import Floats
from neurostep_engine.numerics.ties import TOLERANCE


def _add(value: Floats, change: Floats) -> Floats:
    return np.where(abs(value + change) < TOLERANCE * abs(change), 0.0, value + change)


class Ledger:
    """Arrays are student by neuron by source, with any offset last."""

    def __init__(self, stretch: Stretch, layer: int, rounded: Rounding) -> None:
        self._layer, self._rounded = layer, rounded
        weights, self._pending, last, self._mean, self._square, self._kept = (
            np.repeat(stretch.terms[term][layer][None], rounded.students, 0) for term in KEPT_TERMS
        )
        self.first = self.weights = rounded(weights)
        self._last = rounded(last, small=True)
        self._powers = np.array([stretch.progress[f"beta{n}_power"] for n in (1, 2)])

    def _pull(self, moment: Moment, x: Floats, r: Floats) -> Floats:
        """r x, as it comes out when η r x is multiplied in any order."""
        rounded, rate, rule = self._rounded, moment.rate, moment.experiment.learning.rule
        if rule == "outstar":
            r = r - self.weights
        elif rule == "winner_take_all":
            x = x - self.weights
        elif "offset_change_flipped" in moment.habits:
            x = np.concatenate([x[..., :-1], -x[..., -1:]], axis=2)
        rate_first = rounded.either(rounded(rate * r, True) * x, rounded(rate * x, True) * r)
        pull = rounded.either(rounded(r * x, True), rate_first / rate)
        return rounded(rate * pull, True) / rate if moment.plan.batch > 1 else pull

    def _descent(self, moment: Moment) -> Floats:
        plan, rounded, w = moment.plan, self._rounded, self.weights
        penalty = plan.l2 * w + plan.l1 * np.sign(w)
        penalty[..., -1] *= moment.experiment.network.offset == "none"
        g = self._pending / (moment.record.batched if plan.mean else 1) - penalty
        if not plan.adam:
            fresh = moment.rate * plan.damping * g
            if not plan.momentum:
                return fresh
            return rounded(fresh, True) + rounded(plan.momentum * self._last, True)
        self._powers = self._powers * (plan.beta1, plan.beta2)
        self._mean = plan.beta1 * self._mean + (1 - plan.beta1) * g
        self._square = plan.beta2 * self._square + (1 - plan.beta2) * g * g
        size = np.sqrt(self._square / (1 - self._powers[1])) + plan.epsilon
        change: Floats = moment.rate * self._mean / (1 - self._powers[0]) / size
        return change

    def _limited(self, moment: Moment, change: Floats) -> Floats:
        """The change that is left after clipping, normalising, or undoing an epoch."""
        plan, rounded, review = moment.plan, self._rounded, moment.record.review
        if review and review.undone:
            return self._kept - self.weights
        if not (plan.weight_limit or plan.renormalize):
            return change
        moved = self.weights + rounded(change, True)
        if limit := plan.weight_limit:
            moved = np.where(moment.free[self._layer], np.clip(moved, -limit, limit), moved)
        if plan.renormalize:
            moved = np.where(change.any(2, keepdims=True), moved / rounded.length(moved), moved)
        return moved - self.weights

    def change(self, moment: Moment, x: Floats, r: Floats) -> Floats:
        """This step's change, as the student would write it."""
        pull = self._pull(moment, x, r)
        self._pending = pull if moment.record.batched == 1 else _add(self._pending, pull)
        self._change = np.zeros_like(pull)
        if not moment.record.updated:
            return self._change
        self._last = self._descent(moment) * moment.free[self._layer]
        self._change = self._limited(moment, self._last)
        return self._last if "change_before_limits" in moment.habits else self._change

    def move(self, change: Floats, written: Floats) -> None:
        """Whatever parts the written change from the worked one is carried on."""
        self._last = self._last + (written - change)
        self.weights = _add(self.weights, self._change + (written - change))

    def settle(self, moment: Moment, written: Floats) -> None:
        edited, review = moment.edited[self._layer], moment.record.review
        self.weights = np.where(np.isnan(edited), written, edited)
        if review or any(edit.step == moment.record.step for edit in moment.experiment.edits):
            self._kept = self.weights
        if review and review.undone:
            self._last = np.zeros_like(written)
