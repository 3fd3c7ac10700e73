"""Remedies worth trying, the smallest change first."""

from collections.abc import Iterator

import numpy as np

from neurostep_engine.diagnosis import mends, signs
from neurostep_engine.diagnosis.case import Case
from neurostep_engine.diagnosis.fit import is_perceptron
from neurostep_engine.diagnosis.mends import Mend
from neurostep_engine.diagnosis.trials import Recipe
from neurostep_engine.layered.experiment import TransferName
from neurostep_engine.layered.planning import PENCIL_SAMPLES
from neurostep_engine.layered.units import SMOOTH_UNITS


def _usual_rates(case: Case) -> tuple[float, ...]:
    return (0.5, 0.1, 0.01) if case.now.probe_period <= PENCIL_SAMPLES else (0.03, 0.003)


def _seeds(case: Case, count: int) -> Iterator[Mend]:
    return (mends.fresh_weights((case.document.seed + n) % 2**53) for n in range(1, count + 1))


def tuned(case: Case, *recipe: Mend) -> Iterator[Recipe]:
    """A recipe as it is, then with other rates and starting weights."""
    yield recipe
    if is_perceptron(case.now):
        return
    rates = [mends.rate(rate) for rate in _usual_rates(case) if rate != case.rate]
    yield from ((*recipe, rate) for rate in rates)
    for fresh in _seeds(case, 3):
        yield from ((*recipe, fresh), (*recipe, fresh, rates[0]))


def restarts(case: Case) -> Iterator[Recipe]:
    yield from ([fresh] for fresh in _seeds(case, 6))


def fresh_starts(case: Case) -> Iterator[Recipe]:
    yield from restarts(case)
    for rate in _usual_rates(case):
        yield from ([fresh, mends.rate(rate)] for fresh in _seeds(case, 2))


def lower_rates(case: Case) -> Iterator[Recipe]:
    bound = signs.stable_rate(case.now)
    rates = [bound / 4, bound / 40] if bound else [case.rate / 10, case.rate / 100]
    lower = [mends.rate(rate) for rate in (*rates, *_usual_rates(case)) if rate < case.rate]
    yield from ([rate] for rate in lower)
    for fresh in _seeds(case, 2):
        yield from ([rate, fresh] for rate in lower)


def higher_rates(case: Case) -> Iterator[Recipe]:
    rates = (*_usual_rates(case), 10 * case.rate, 100 * case.rate)
    yield from ([mends.rate(rate)] for rate in rates if rate > 2 * case.rate)


def smooth_output(case: Case) -> TransferName:
    """A transfer function with a slope, that reaches every target."""
    transfer, targets = case.document.network.layers[-1].transfer, case.now.samples.targets
    reached = np.array_equal(signs.nearest_outputs(case.now), targets)
    if reached and (transfer in SMOOTH_UNITS or transfer == "linear"):
        return transfer
    if np.abs(targets).max() > 1:
        return "linear"
    return "sigmoid" if targets.min() >= 0 else "tanh"


def larger_networks(case: Case, *before: Mend) -> Iterator[Recipe]:
    if signs.badly_scaled_input(case.now) is not None:
        before = (*before, mends.STANDARDISE)
    hidden = [layer for layer in case.document.network.layers[:-1] if layer.transfer != "linear"]
    for sizes in ([4], [8], [16, 12]):
        if sum(sizes) > sum(layer.size for layer in hidden):
            layers = mends.hidden_layers(sizes, smooth_output(case))
            yield from ((*before, layers, mends.rate(rate)) for rate in _usual_rates(case)[:2])


def other_outputs(case: Case) -> Iterator[Recipe]:
    """Make the output's range fit the targets, or the targets fit the range."""
    document, targets = case.document, case.now.samples.targets
    if is_perceptron(case.now):
        yield [mends.output_transfer("sign" if targets.min() < 0 else "step")]
    else:
        yield from tuned(case, mends.output_transfer(smooth_output(case)))
    if document.data.targets and (span := np.ptp(document.data.targets)):
        low, high = signs.output_range(document.network.layers[-1].transfer)
        shares = (np.array(document.data.targets) - np.min(document.data.targets)) / span
        rescaled = np.round(low + shares * (min(high, 1.0) - low), 6)
        yield from tuned(case, mends.new_targets(rescaled.tolist()))
    yield from larger_networks(case)
