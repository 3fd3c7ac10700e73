"""Runs made on the side, within a budget: this run's future, and each remedy."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from neurostep_engine.diagnosis import mends
from neurostep_engine.diagnosis.fit import Fit, fit_of, noise_of
from neurostep_engine.diagnosis.mends import Mend
from neurostep_engine.document import MAX_STEP
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.refusal import Refusal
from neurostep_engine.studies.pacing import Work, advance_to

Recipe = Sequence[Mend]
Test = Callable[[Trainer], bool]

# In the nominal nanoseconds of `step_cost`, so the verdict is the same on every machine.
TRIAL_BUDGET, TOTAL_BUDGET = 50_000_000, 1_000_000_000
_LOADING_COST = 100
ROUND_EPOCHS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000)


class Remedy(NamedTuple):
    mends: Recipe
    changes: dict[str, Any]
    """The top-level keys of the document that differ. The run starts again from step 0."""
    steps: int
    """How far it was run, to the error and mistakes below."""
    error: float | None
    wrong: int | None


def unlimited(document: LayeredExperiment) -> Trainer:
    return Trainer(document.with_settings("stop", steps=MAX_STEP, epochs=None))


class Trials:
    def __init__(self, document: LayeredExperiment) -> None:
        self._document = document
        self._left = TOTAL_BUDGET
        self._noise: dict[bytes, float] = {}

    def fit(self, trainer: Trainer) -> Fit:
        key = trainer.samples.targets.tobytes()
        if key not in self._noise:
            self._noise[key] = noise_of(trainer)
        self._left -= trainer.probe_period * trainer.step_cost // 4
        return fit_of(trainer, self._noise[key])

    def reach(self, trainer: Trainer) -> int:
        """The most steps that one trial may take."""
        return min(TRIAL_BUDGET // trainer.step_cost, ROUND_EPOCHS[-1] * trainer.probe_period)

    def run(self, trainer: Trainer, until: int) -> Work[None]:
        start = trainer.step
        yield from advance_to(trainer, until)
        self._left -= (trainer.step - start) * trainer.step_cost
        yield None

    def first_that_works(self, recipes: Iterable[Recipe], works: Test) -> Work[Remedy | None]:
        """No one finding may spend more than half of what is left."""
        reserve = self._left // 2
        for recipe in recipes:
            if self._left <= reserve:
                break
            if remedy := (yield from self._attempt(recipe, works)):
                return remedy
        return None

    def _attempt(self, recipe: Recipe, works: Test) -> Work[Remedy | None]:
        """Judge the mended run at its own end, and failing that, at round epochs beyond."""
        document = self._document.model_copy(update={"edits": []})
        for mend in recipe:
            document = mend.apply(document)
        try:
            trainer = unlimited(document)
        except Refusal:
            return None
        self._left -= trainer.data.raw.size * _LOADING_COST
        samples, reach = trainer.probe_period, self.reach(trainer)
        limit = document.stop.last_step(samples)
        later = (count * samples for count in ROUND_EPOCHS if limit < count * samples <= reach)
        found = None
        for goal in (min(limit, reach), *later):
            yield from self.run(trainer, goal)
            if (
                trainer.status == "diverged"
                or not abs(trainer.memory.net.weights).max() < trainer.plan.safe_weight
            ):
                break
            if works(trainer) and (not found or trainer.status == "converged"):
                longer = [mends.epochs(goal // samples)] if goal > limit else []
                mended = longer[0].apply(document) if longer else document
                found = self._remedy([*recipe, *longer], mended, trainer)
            # Where the document has a goal, a remedy that meets it is the better one.
            if trainer.status == "converged" or (found and not trainer.may_end_early):
                break
        return found

    def _remedy(self, recipe: Recipe, mended: LayeredExperiment, trainer: Trainer) -> Remedy:
        wrong = self.fit(trainer).wrong if trainer.supervised else None
        changes = mended.changes_from(self._document)
        return Remedy(recipe, changes, trainer.step, trainer.error(), wrong)
