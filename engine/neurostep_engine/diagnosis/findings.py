"""Weighs the suspects. A run that is doing well, or soon will be, has no findings."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from neurostep_engine.diagnosis import mends, recipes, signs, suspects
from neurostep_engine.diagnosis.case import Case, Outlook, Suspect
from neurostep_engine.diagnosis.fit import Fit, is_perceptron
from neurostep_engine.diagnosis.trials import Remedy, Test
from neurostep_engine.layered.rules import RULES
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.studies.pacing import Work

# A run that stops sooner than this, and would have learned, was merely short.
_LONG_RUN_EPOCHS = 500
# Below this, units that saturate late have merely grown sure of themselves.
_WILD_RATE = 10


class Finding(NamedTuple):
    name: str
    evidence: dict[str, Any]
    remedy: Remedy | None


def diagnose(case: Case) -> Work[list[Finding]]:
    rule = case.document.learning.rule
    if rule == "none" or case.status == "converged":
        return []
    if RULES[rule].targets == "ignored" or rule == "outstar":
        return (yield from _without_an_error_to_follow(case))
    fit = case.trials.fit(case.now)
    findings = yield from _confirm(case, suspects.unreachable_targets(case))
    if case.has_exploded(case.now):
        return findings + (yield from _explosion(case))
    if fit.good:
        return findings
    outlook = yield from case.look_ahead(fit)
    if outlook.explodes:
        return findings + (yield from _explosion(case))
    if outlook.learns_at is None:
        findings += yield from _confirm(case, suspects.contradictions(case, fit))
        if not any(finding.name == "contradictory_samples" for finding in findings):
            built_in = chain(suspects.inseparable(case), suspects.twins(case))
            findings += yield from _confirm(case, built_in)
    if findings or RULES[rule].only_adds:
        return findings
    return (yield from _stall(case, fit, outlook))


def _confirm(
    case: Case, named: Iterable[Suspect], works: Test | None = None, most: int = 2
) -> Work[list[Finding]]:
    findings = []
    for name, evidence, tried, proven in named:
        test = works or (case.is_cured if proven else case.is_much_better)
        remedy = yield from case.trials.first_that_works(tried, test)
        if remedy or proven:
            findings.append(Finding(name, evidence, remedy))
        if len(findings) == most:
            break
    return findings


def _explosion(case: Case) -> Work[list[Finding]]:
    def cause() -> Suspect:
        overshoots = (suspect for suspect in suspects.penalties(case) if suspect.proven)
        return next(overshoots, None) or suspects.high_rate(case, "explodes")

    findings = yield from _confirm(case, suspects.unscaled(case), case.is_cured)
    # The data may be beyond this network. Then a remedy that lets the error fall has done its part.
    for works in (case.is_cured, case.has_settled):
        [found] = yield from _confirm(case, [cause()], works)
        if found.remedy:
            break
    impossible = (suspect for suspect in suspects.inseparable(case) if suspect.proven)
    return [*findings, found, *(yield from _confirm(case, impossible))]


def _stall(case: Case, fit: Fit, outlook: Outlook) -> Work[list[Finding]]:
    learns, perceptron = outlook.learns_at is not None, is_perceptron(case.now)
    stuck = outlook.flat or perceptron or not (learns or outlook.improves)
    if not (case.has_had_time and stuck) or (learns and case.status != "finished"):
        return []
    plain = chain(suspects.penalties(case), suspects.tight_limit(case), suspects.unscaled(case))
    if findings := (yield from _confirm(case, plain)):
        return findings
    if not perceptron:
        effect = yield from _effect_of_rate(case, fit)
        causes = [suspects.high_rate(case, effect)] if effect else []
        if findings := (yield from _confirm(case, chain(causes, suspects.numb_units(case)))):
            return findings
    if case.epochs < _LONG_RUN_EPOCHS and (learns or perceptron or outlook.improves):
        return []
    if learns or perceptron:
        evidence = {"error": case.now.error(), "epochs": case.epochs}
        # The empty recipe only lets the run go on for longer.
        tried = chain([[]], recipes.higher_rates(case), [[mends.STANDARDISE]])
        slow = Suspect("slow_convergence" if perceptron else "plateau", evidence, tried)
        return (yield from _confirm(case, [slow]))
    return (yield from _confirm(case, suspects.dead_ends(case), most=1))


def _effect_of_rate(case: Case, fit: Fit) -> Work[str | None]:
    """Whether its steps threw units flat, or smaller steps from here lower the error."""

    def numb(trainer: Trainer) -> bool:
        return bool(signs.saturated_units(trainer) or signs.dead_units(trainer))

    early, gentle = case.copy_of(case.start), case.copy_of(case.now)
    steps = min(20 * early.probe_period, case.trials.reach(early))
    yield from case.trials.run(early, steps)
    thrown = numb(early) or (case.rate >= _WILD_RATE and numb(case.now))
    if thrown and not numb(case.start):
        return "saturates"
    gentle.memory.progress["rate"] /= 10
    yield from case.trials.run(gentle, gentle.step + steps)
    return "bounces" if case.trials.fit(gentle).unexplained < 0.8 * fit.unexplained else None


def _without_an_error_to_follow(case: Case) -> Work[list[Finding]]:
    rule = case.document.learning.rule
    if case.status == "diverged" and RULES[rule].only_adds:
        bounded = Suspect("unbounded_growth", {}, [[mends.setting("weight_limit", 10)]], True)
        return (yield from _confirm(case, [bounded], lambda _: True))
    if case.has_exploded(case.now):
        rates = [[mends.rate(rate)] for rate in (0.1, 0.001) if rate < case.rate]
        effect = "cancels" if case.reason == "zero_vector" else "explodes"
        too_fast = suspects.high_rate(case, effect)._replace(recipes=rates, proven=True)
        return (yield from _confirm(case, [too_fast], lambda t: not case.has_exploded(t)))
    if rule != "winner_take_all" or not case.has_had_time or case.document.learning.neighbourhood:
        return []
    return (yield from _losers(case))


def _losers(case: Case) -> Work[list[Finding]]:
    """Competing neurons that win no sample."""
    error = case.now.error()
    size, inputs = case.document.network.layers[0].size, case.now.samples.inputs

    def idle(trainer: Trainer) -> list[int]:
        return sorted(set(range(size)) - set(trainer.respond(inputs)[1].tolist()))

    def all_win(trainer: Trainer) -> bool:
        return not idle(trainer) and (trainer.error() or 0.0) < 0.5 * (error or 0.0)

    if not idle(case.now) or size > len(inputs):
        return []
    # Each neuron starts on the sample that is farthest from those already taken.
    taken, distances = [], np.full(len(inputs), np.inf)
    for _ in range(size):
        taken.append(inputs[distances.argmax()])
        distances = np.minimum(distances, np.square(inputs - taken[-1]).sum(axis=1))
        yield None
    spread = mends.weights_on_samples(np.round(taken, 6).tolist())
    losers = Suspect("never_wins", {"neurons": idle(case.now)}, [[spread]])
    return (yield from _confirm(case, [losers], all_win))
