"""Several rules or settings, run from the same starting weights."""

from typing import Annotated

from pydantic import Field

from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import LayeredExperiment, Learning, Stop, TransferName
from neurostep_engine.layered.state import Vector
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.models import parse
from neurostep_engine.refusal import Refusal
from neurostep_engine.studies.pacing import Work, follow, in_turn
from neurostep_engine.studies.trials import (
    Epochs,
    TrialResult,
    fitting_epochs,
    opening_edits,
    result_of,
    weight_length,
)
from neurostep_engine.studies.variants import Theme, Variant, themes_for, variants_on

MAX_VARIANTS = 8
_RUN_BUDGET = 250_000_000


class RaceOptions(Part):
    variants: Annotated[list[Variant], Field(min_length=1, max_length=MAX_VARIANTS)] | None = None
    theme: Theme | None = None
    """A ready-made set, used when there are no `variants`. Default: the most telling."""
    epochs: Epochs | None = None
    """Default: the experiment's own limit, or as much of it as is quick."""


class Racer(TrialResult):
    name: str
    learning: Learning
    transfer: TransferName
    steps: list[int]
    errors: Vector | None
    """At each of `steps`, as the next two are."""
    mistakes: list[int] | None
    """Training samples in the wrong class: a fair measure for rules with unlike errors."""
    weight_lengths: Vector


class Race(Part):
    theme: Theme | None
    themes: list[Theme]
    stop: Stop
    epoch_steps: int
    racers: list[Racer]


def _mistakes(trainer: Trainer) -> int:
    assert trainer.data.labels is not None
    answers = trainer.respond(trainer.samples.inputs)[1]
    return int((answers != trainer.data.labels[trainer.data.train]).sum())


def _run(name: str, trainer: Trainer) -> Work[Racer]:
    steps: list[int] = []
    errors: Vector = []
    mistakes: list[int] = []
    lengths: Vector = []

    def note() -> None:
        steps.append(trainer.step)
        lengths.append(weight_length(trainer))
        if (error := trainer.error()) is not None:
            errors.append(error)
        if len(trainer.samples.codes):
            mistakes.append(_mistakes(trainer))

    yield from follow(trainer, trainer.last_step, note)
    return Racer(
        **dict(result_of(trainer)),
        name=name,
        learning=trainer.experiment.learning,
        transfer=trainer.experiment.network.layers[-1].transfer,
        steps=steps,
        errors=errors or None,
        mistakes=mistakes or None,
        weight_lengths=lengths,
    )


def _line_up(variants: list[Variant], base: LayeredExperiment) -> Work[list[Trainer]]:
    trainers = []
    for index, variant in enumerate(variants):
        try:
            document = parse(variant.applied_to(base))
            assert isinstance(document, LayeredExperiment)
            trainers.append(Trainer(document))
        except Refusal as refusal:
            refusal.field = f"variants[{index}].{refusal.field}"
            raise
        yield None
    return trainers


def race(experiment: LayeredExperiment, options: RaceOptions) -> Work[Race]:
    own = Trainer(experiment)
    themes = themes_for(own)
    theme = None if options.variants else options.theme or themes[0]
    if theme and theme not in themes:
        raise Refusal("race_theme", "theme", themes=", ".join(themes))
    variants = variants_on(theme, own) if theme else options.variants or []
    edits = opening_edits(experiment)
    base = experiment.model_copy(update={"edits": edits})
    trainers = yield from _line_up(variants, base)
    epochs = options.epochs or min(fitting_epochs(trainer, _RUN_BUDGET) for trainer in trainers)
    stop = experiment.stop.model_copy(update={"steps": None, "epochs": epochs})
    trainers = yield from _line_up(variants, base.model_copy(update={"stop": stop}))
    pairs = zip(variants, trainers, strict=True)
    racers = yield from in_turn([_run(variant.name, trainer) for variant, trainer in pairs])
    return Race(theme=theme, themes=themes, stop=stop, epoch_steps=own.probe_period, racers=racers)
