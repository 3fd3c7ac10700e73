"""Variations of an experiment that keep its starting weights, and ready-made sets of them."""

from typing import Any, Literal

from neurostep_engine.document import LARGEST, Name, Part
from neurostep_engine.layered.experiment import LayeredExperiment, TransferName
from neurostep_engine.layered.rules import RULES
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.studies.trials import rounded

Theme = Literal["improvements", "rules", "rate", "momentum", "batch"]
_OPTIONS = ("adam", "adaptive_rate", "steepness", "neighbourhood", "weight_limit")


class Variant(Part):
    name: Name = ""
    learning: dict[str, Any] = {}
    """Keys of the experiment's `learning`, which they replace. False turns an option off too."""
    transfer: TransferName | None = None
    """For the output layer, since rules need different units."""

    def applied_to(self, experiment: LayeredExperiment) -> dict[str, Any]:
        *hidden, output = experiment.network.layers
        output = output.model_copy(update={"transfer": self.transfer or output.transfer})
        # TOML, in which lessons give their variants, has no null.
        off = {name: None for name in _OPTIONS if self.learning.get(name) is False}
        return {
            **dict(experiment),
            "network": experiment.network.model_copy(update={"layers": [*hidden, output]}),
            "learning": {**dict(experiment.learning), **self.learning, **off},
        }


def themes_for(trainer: Trainer) -> list[Theme]:
    """The sets that make sense for this experiment, the most telling first."""
    experiment = trainer.experiment
    rule, codes = experiment.learning.rule, trainer.samples.codes
    themes: list[Theme] = ["improvements"] if RULES[rule].units == "sloped" else []
    two_levels = set(codes.flat) in ({0, 1}, {-1, 1})
    if trainer.depth == 1 and two_levels and experiment.learning.loss != "cross_entropy":
        themes.append("rules")
    return [*themes, "rate", "momentum", "batch"]


def _rules(trainer: Trainer) -> list[Variant]:
    bipolar = trainer.samples.codes.min() < 0
    hard: TransferName = "sign" if bipolar else "step"
    units: dict[str, TransferName] = {
        "perceptron": hard,
        "delta": "bipolar_sigmoid" if bipolar else "sigmoid",
        "lms": "linear",
        "correlation": hard,
    }
    return [
        Variant(learning={"rule": rule, "steepness": None}, transfer=transfer)
        for rule, transfer in units.items()
    ]


def variants_on(theme: Theme, trainer: Trainer) -> list[Variant]:
    if theme == "rules":
        return _rules(trainer)
    learning, samples = trainer.experiment.learning, trainer.probe_period
    plain = {"momentum": 0, "adaptive_rate": None, "steepness": None, "adam": None}
    rates = (min(rounded(learning.rate * factor, 3), LARGEST) for factor in (0.1, 0.3, 1, 3, 10))
    batches = [size for size in (1, 2, 8, 32) if size < samples]
    settings: dict[Theme, list[dict[str, Any]]] = {
        "improvements": [
            plain,
            {**plain, "momentum": learning.momentum or 0.8},
            {**plain, "adaptive_rate": learning.adaptive_rate or {}},
            {**plain, "steepness": learning.steepness or {}},
        ],
        "rate": [{"rate": rate} for rate in rates],
        "momentum": [{"momentum": alpha, "adam": None} for alpha in (0, 0.5, 0.8, 0.95)],
        "batch": [{"batch": size} for size in (*batches, "all")],
    }
    return [Variant(learning=changes) for changes in settings[theme]]
