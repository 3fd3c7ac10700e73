"""For each seeded set, a network and settings that learn it at first press."""

from typing import Any, Literal, NamedTuple

from neurostep_engine.layered.experiment import LayeredExperiment

Group = Literal["logic", "classes", "regression"]


class Starter(NamedTuple):
    group: Group
    generator: dict[str, Any]
    hidden: tuple[int, ...]
    rate: float
    seed: int = 0


STARTERS = {
    **{gate: Starter("logic", {"name": gate}, (), 0.1) for gate in ("and", "or", "nand", "nor")},
    "xor": Starter("logic", {"name": "xor"}, (2,), 2, seed=2),
    "parity": Starter("logic", {"name": "parity"}, (4,), 2, seed=6),
    "blobs": Starter("classes", {"name": "blobs"}, (), 0.03),
    "blobs4": Starter("classes", {"name": "blobs", "classes": 4}, (4,), 0.03),
    "circle": Starter("classes", {"name": "circle"}, (4, 2), 0.03),
    "quadrants": Starter("classes", {"name": "quadrants"}, (4, 2), 0.03),
    "moons": Starter("classes", {"name": "moons"}, (4, 2), 0.1),
    "spirals": Starter("classes", {"name": "spirals"}, (8, 8), 0.1),
    "sine": Starter("regression", {"name": "sine", "samples": 120}, (4,), 0.1),
    "parabola": Starter("regression", {"name": "parabola", "samples": 120}, (3,), 0.1),
    "bump": Starter("regression", {"name": "bump", "samples": 120}, (3,), 0.1),
    "plane": Starter("regression", {"name": "plane"}, (), 0.01),
    "hills": Starter("regression", {"name": "hills"}, (8, 6), 0.1),
}


def _logic(starter: Starter) -> dict[str, Any]:
    transfer, rule = ("sigmoid", "backprop") if starter.hidden else ("step", "perceptron")
    return {
        "data": {"generator": starter.generator},
        "network": {"layers": [{"size": n, "transfer": transfer} for n in (*starter.hidden, 1)]},
        "learning": {"rule": rule, "rate": starter.rate},
        "stop": {"epochs": 5000, "error": 0.005} if starter.hidden else {},
    }


def _sampled(starter: Starter) -> dict[str, Any]:
    classes = starter.generator.get("classes")
    output = {"size": 1, "transfer": "linear" if starter.group == "regression" else "tanh"}
    layers: list[dict[str, Any]] = [{"size": size, "transfer": "tanh"} for size in starter.hidden]
    layers.append({"size": classes, "transfer": "softmax"} if classes else output)
    batches = {"batch": 10, "batch_combine": "mean", "order": "shuffled"}
    return {
        "data": {"generator": {"samples": 500, **starter.generator}, "test_fraction": 0.5},
        "network": {"offset": "bias", "layers": layers},
        "learning": {"rule": "backprop", "rate": starter.rate, **batches},
        "stop": {"epochs": 1_000_000},
    }


def experiment_of(starter: Starter) -> LayeredExperiment:
    settings = _logic(starter) if starter.group == "logic" else _sampled(starter)
    return LayeredExperiment.model_validate({"seed": starter.seed, **settings})
