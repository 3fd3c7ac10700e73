"""The models that a document's `model` key can pick."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from pydantic import TypeAdapter, ValidationError

from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import LayeredState
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import AnyMachine
from neurostep_engine.refusal import refusal_from

Experiment: TypeAlias = LayeredExperiment
State: TypeAlias = LayeredState

_EXPERIMENT: TypeAdapter[Experiment] = TypeAdapter(Experiment)


def parse(document: Mapping[str, Any] | Experiment) -> Experiment:
    """Check a document's form and fill in its defaults. `start` checks that it makes sense."""
    try:
        return _EXPERIMENT.validate_python(document)
    except ValidationError as error:
        raise refusal_from(error.errors()) from None


def start(document: Mapping[str, Any] | Experiment) -> AnyMachine:
    """The document's model at step 0."""
    return Trainer(parse(document))


def warm_up() -> None:
    """Compile the kernels, or load them from the cache, before anyone waits on them."""
    trainer = Trainer(
        LayeredExperiment.model_validate(
            {
                "data": {"generator": {"name": "circle"}},
                "network": {"layers": [{"size": 1, "transfer": "tanh"}]},
                "learning": {"rule": "delta", "rate": 1},
            }
        )
    )
    trainer.advance(1)
    trainer.predict([[0, 0]])
