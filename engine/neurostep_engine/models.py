"""The models that a document's `model` key can pick."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeAlias

from pydantic import Discriminator, Tag, TypeAdapter, ValidationError

from neurostep_engine.cell.experiment import CellExperiment
from neurostep_engine.cell.neuron import Neuron
from neurostep_engine.cell.state import CellState
from neurostep_engine.document import FORMAT
from neurostep_engine.graph.experiment import GraphExperiment
from neurostep_engine.graph.network import GraphNetwork
from neurostep_engine.graph.state import GraphState
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.layered.state import LayeredState
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.machine import AnyMachine
from neurostep_engine.numerics.levels import levels_of
from neurostep_engine.refusal import Refusal, refusal_from

_MACHINES: dict[str, Callable[[Any], AnyMachine]] = {
    "layered": Trainer,
    "cell": Neuron,
    "graph": GraphNetwork,
}


def _tag(document: Any) -> str:
    """The member of the union to check against, in the brackets that errors' paths leave out."""
    keys = document if isinstance(document, Mapping) else getattr(document, "__dict__", {})
    model = keys.get("model", "layered")
    if isinstance(model, str) and model in _MACHINES:
        return f"<{model}>"
    if keys.get("format", FORMAT) == FORMAT:
        raise Refusal("unknown_model", "model", known=", ".join(_MACHINES))
    # A newer format may have more models, and any member says that it is too new.
    return "<layered>"


Experiment: TypeAlias = Annotated[
    Annotated[LayeredExperiment, Tag("<layered>")]
    | Annotated[CellExperiment, Tag("<cell>")]
    | Annotated[GraphExperiment, Tag("<graph>")],
    Discriminator(_tag),
]
State: TypeAlias = LayeredState | CellState | GraphState

_EXPERIMENT: TypeAdapter[Experiment] = TypeAdapter(Experiment)


def parse(document: Mapping[str, Any] | Experiment) -> Experiment:
    """Check a document's form and fill in its defaults. `start` checks that it makes sense."""
    try:
        return _EXPERIMENT.validate_python(document)
    except ValidationError as error:
        raise refusal_from(error.errors()) from None


def start(document: Mapping[str, Any] | Experiment) -> AnyMachine:
    """The document's model at step 0."""
    experiment = parse(document)
    return _MACHINES[experiment.model](experiment)


def as_trainer(machine: AnyMachine) -> Trainer:
    """For what only a layered network can do."""
    if not isinstance(machine, Trainer):
        raise Refusal("layered_only", "model")
    return machine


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
    levels_of(trainer.predict([[0, 0]]), trainer.data.raw[:1])
