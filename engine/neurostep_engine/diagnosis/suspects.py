"""The causes that a run's signs point to, each with the remedies to try."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from neurostep_engine.diagnosis import mends, recipes, signs
from neurostep_engine.diagnosis.case import Case, Suspect
from neurostep_engine.diagnosis.fit import FEWEST_NOISY_CLASSES, Fit, is_perceptron, variation
from neurostep_engine.diagnosis.separability import decidable, overlap
from neurostep_engine.diagnosis.trials import Recipe
from neurostep_engine.layered.kernel.layout import Term
from neurostep_engine.layered.rules import RULES

_MOST_OUTPUTS_DECIDED = 4


def _must_be_exact(case: Case) -> bool:
    """Whether one impossible sample is a fault, and not just noise."""
    return is_perceptron(case.now) or case.now.probe_period < FEWEST_NOISY_CLASSES


def unreachable_targets(case: Case) -> Iterator[Suspect]:
    targets, nearest = case.now.samples.targets, signs.nearest_outputs(case.now)
    misses = np.square(targets - nearest)
    forgiven = 0.0 if is_perceptron(case.now) else 0.02 * variation(targets)
    uses_output = RULES[case.document.learning.rule].corrects == "output"
    if uses_output and misses.sum() > forgiven:
        row, column = np.unravel_index(misses.argmax(), misses.shape)
        evidence = {
            "sample": int(case.now.data.train[row]),
            "target": float(targets[row, column]),
            "nearest": float(nearest[row, column]),
        }
        yield Suspect("target_out_of_range", evidence, recipes.other_outputs(case), proven=True)


def contradictions(case: Case, fit: Fit) -> Iterator[Suspect]:
    clash = signs.clash(case.now)
    if not clash:
        return
    share = clash.squares / variation(case.now.samples.targets)
    if (fit.wrong is not None and _must_be_exact(case)) or share > 0.5 * min(fit.unexplained, 1):
        drop = mends.without_samples(clash.outvoted)
        tried = chain(recipes.tuned(case, drop), recipes.larger_networks(case, drop))
        evidence = {"samples": clash.pair, "count": len(clash.outvoted)}
        yield Suspect("contradictory_samples", evidence, tried, proven=True)


def inseparable(case: Case) -> Iterator[Suspect]:
    now, proven = case.now, _must_be_exact(case)
    if not decidable(now) or any(h.transfer != "linear" for h in case.document.network.layers[:-1]):
        return
    misses = np.square(now.samples.targets.T - now.respond(now.samples.inputs)[0]).sum(axis=1)
    held = now.depth == 1 and not (now.has_offsets and now.memory.matrix(Term.FREE, 0).all())
    for neuron in np.argsort(-misses, kind="stable")[:_MOST_OUTPUTS_DECIDED].tolist():
        if found := overlap(now, neuron):
            tried: Iterator[Recipe] = recipes.larger_networks(case)
            if is_perceptron(now) and now.probe_period >= FEWEST_NOISY_CLASSES:
                settle = (mends.delta_rule(recipes.smooth_output(case)), mends.rate(0.03))
                tried = chain([settle], tried)
            yield Suspect("not_separable", found._asdict(), tried, proven)
            return
        if held and (found := overlap(now, neuron, held=True)):
            tried = recipes.tuned(case, mends.FREE_WEIGHTS)
            evidence = {"neuron": neuron, "samples": sorted(found.high + found.low), "held": True}
            yield Suspect("not_separable", evidence, tried, proven)
            return


def twins(case: Case) -> Iterator[Suspect]:
    if units := signs.identical_units(case.now):
        yield Suspect("identical_units", units._asdict(), recipes.fresh_starts(case))


def penalties(case: Case) -> Iterator[Suspect]:
    learning, plan = case.document.learning, case.now.plan
    if not (learning.l1 or learning.l2):
        return
    weaker = [mends.setting(name, getattr(learning, name) / 1000) for name in ("l1", "l2")]
    tried = chain([[m for m in weaker if m.value]], recipes.tuned(case, mends.NO_PENALTY))
    evidence = {"rate": case.rate, "l1": learning.l1, "l2": learning.l2}
    factor = 1 - case.rate * plan.damping * learning.l2
    if factor < 0 and not plan.adam:
        yield Suspect("penalty_overshoots", {**evidence, "factor": factor}, tried, factor <= -1)
    elif case.has_had_time:
        yield Suspect("penalty_too_strong", evidence, tried)


def unscaled(case: Case) -> Iterator[Suspect]:
    if (column := signs.badly_scaled_input(case.now)) is not None:
        values = case.now.samples.inputs[:, column]
        evidence = {"input": column, "least": float(values.min()), "most": float(values.max())}
        yield Suspect("unscaled_inputs", evidence, recipes.tuned(case, mends.STANDARDISE))


def high_rate(case: Case, effect: str) -> Suspect:
    evidence = {"rate": case.rate, "effect": effect, "bound": signs.stable_rate(case.now)}
    return Suspect("rate_too_high", evidence, recipes.lower_rates(case), effect == "explodes")


def numb_units(case: Case) -> Iterator[Suspect]:
    if dead := signs.dead_units(case.now):
        leaky = mends.hidden_transfer if case.now.depth > 1 else mends.output_transfer
        tried = chain([[leaky("leaky_relu")]], recipes.fresh_starts(case))
        yield Suspect("dead_units", dead._asdict(), chain(tried, recipes.larger_networks(case)))
    elif saturated := signs.saturated_units(case.now):
        yield Suspect("saturated_units", saturated._asdict(), recipes.fresh_starts(case))


def tight_limit(case: Case) -> Iterator[Suspect]:
    limit = case.document.learning.weight_limit
    if limit and np.abs(case.now.memory.net.weights).max() >= 0.9 * limit:
        yield Suspect("limit_too_tight", {"limit": limit}, recipes.tuned(case, mends.NO_LIMIT))


def dead_ends(case: Case) -> Iterator[Suspect]:
    """For a run that is going nowhere, with no plainer cause."""
    now, start = case.now.memory.net.weights, case.start.memory.net.weights
    evidence = {"error": case.now.error(), "epochs": case.epochs}
    moved = float(np.abs(now - start).max())
    if moved < 0.1:
        crawl = {**evidence, "rate": case.rate, "moved": moved}
        yield Suspect("rate_too_low", crawl, recipes.higher_rates(case))
    if case.now.depth > 1:
        yield Suspect("local_minimum", evidence, recipes.restarts(case))
    yield Suspect("plateau", evidence, recipes.higher_rates(case))
    if case.now.depth > 1 or (case.now.data.labels is None and case.now.probe_period > 8):
        yield Suspect("network_too_small", evidence, recipes.larger_networks(case))
