"""A run under examination: where it is, where it began and where it is going."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from neurostep_engine.diagnosis.fit import Fit, variation
from neurostep_engine.diagnosis.trials import Recipe, Trials, unlimited
from neurostep_engine.layered.rules import RULES
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.studies.pacing import Work

# Before this, nobody could call a run stalled.
_PATIENCE_EPOCHS, _PATIENCE_STEPS = 20, 20_000
_FLAT, _MUCH_LESS, _EXPLODED = 0.98, 0.7, 100


class Suspect(NamedTuple):
    name: str
    evidence: dict[str, Any]
    recipes: Iterable[Recipe]
    proven: bool = False
    """Otherwise it is believed only if one of its recipes works."""


@dataclass
class Outlook:
    """What happens if the run just goes on, past any limit."""

    explodes: bool = False
    learns_at: int | None = None
    flat: bool = False
    """A quarter as long again would hardly lower the error."""
    improves: bool = False


class Case:
    """It keeps its own copies, so the trainer that it was made from is free to move on."""

    def __init__(self, trainer: Trainer) -> None:
        document, state = trainer.experiment, trainer.state()
        self.status, self.reason = state.status, state.reason
        made = [edit for edit in document.edits if edit.step <= trainer.step]
        self.document = document.model_copy(update={"edits": made})
        self.start, self.now = unlimited(self.document), self.copy_of(trainer)
        self.trials = Trials(document)
        rates = [edit.value for edit in made if edit.kind == "rate" and edit.value]
        self.rate = rates[-1] if rates else document.learning.rate
        # A large error that was typed in is no explosion.
        typed = state.error if any(edit.kind == "weight" for edit in made) else None
        self._usual_error = max(self.start.error() or 0.0, typed or 0.0)
        self.epochs = trainer.step // trainer.probe_period
        self.has_had_time = self.epochs >= _PATIENCE_EPOCHS or trainer.step >= _PATIENCE_STEPS

    def copy_of(self, trainer: Trainer) -> Trainer:
        copy = unlimited(self.document)
        copy.restore(trainer.snapshot())
        return copy

    def has_exploded(self, trainer: Trainer) -> bool:
        usual = max(self._usual_error, variation(trainer.samples.targets))
        grows_by_design = RULES[self.document.learning.rule].only_adds
        grown = not grows_by_design and (trainer.error() or 0.0) > _EXPLODED * usual
        return grown or trainer.status == "diverged"

    def look_ahead(self, present: Fit) -> Work[Outlook]:
        future, outlook = self.copy_of(self.now), Outlook()
        step, samples, reach = future.step, future.probe_period, self.trials.reach(future)
        first = ahead = max(1, self.epochs // 4) * samples
        while future.step < step + reach:
            yield from self.trials.run(future, step + min(ahead, reach))
            if self.has_exploded(future):
                return Outlook(explodes=True)
            fit = self.trials.fit(future)
            if ahead == first:
                outlook.flat = fit.unexplained >= _FLAT * present.unexplained
            outlook.improves = fit.unexplained < _MUCH_LESS * present.unexplained
            if fit.good or future.status == "converged":
                outlook.learns_at = future.step
                break
            ahead *= 2
        return outlook

    def is_cured(self, trainer: Trainer) -> bool:
        solved = trainer.status == "converged" or self.trials.fit(trainer).solved
        return solved and not self.has_exploded(trainer)

    def has_settled(self, trainer: Trainer) -> bool:
        return (trainer.error() or 0.0) < (self.start.error() or 0.0)

    def is_much_better(self, trainer: Trainer) -> bool:
        """Cured, and by more than luck with the noise."""
        before, after = self.trials.fit(self.now), self.trials.fit(trainer)
        lower = after.unexplained < _MUCH_LESS * before.unexplained or after.wrong == 0
        return lower and self.is_cured(trainer)
