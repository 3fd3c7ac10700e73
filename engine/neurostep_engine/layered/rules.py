"""What each learning rule needs of its network and data. The signals are in kernel/signals.py."""

from typing import Literal, NamedTuple

RuleName = Literal[
    "hebb",
    "perceptron",
    "perceptron_mistake",
    "delta",
    "lms",
    "correlation",
    "winner_take_all",
    "outstar",
    "backprop",
    "none",
]

THRESHOLD_UNITS = frozenset({"step", "sign", "stochastic"})
SMOOTH_UNITS = frozenset({"sigmoid", "bipolar_sigmoid", "tanh", "softmax"})
CORNERED_UNITS = frozenset({"step", "sign", "ramp", "bipolar_ramp", "relu", "leaky_relu"})
# The outputs that a unit can reach or approach; absent where a side is unbounded.
OUTPUT_RANGE = {
    **dict.fromkeys(("step", "sigmoid", "ramp", "stochastic", "softmax"), (0.0, 1.0)),
    **dict.fromkeys(("sign", "bipolar_sigmoid", "bipolar_ramp", "tanh"), (-1.0, 1.0)),
}


class Needs(NamedTuple):
    targets: Literal["required", "ignored", "optional"] = "required"
    units: Literal["any", "threshold", "sloped"] = "any"
    hidden_layers: bool = False
    offsets: bool = True


RULES: dict[RuleName, Needs] = {
    "hebb": Needs(targets="ignored"),
    "perceptron": Needs(units="threshold"),
    "perceptron_mistake": Needs(units="threshold"),
    "delta": Needs(units="sloped"),
    "lms": Needs(),
    "correlation": Needs(),
    "winner_take_all": Needs(targets="ignored", offsets=False),
    "outstar": Needs(offsets=False),
    "backprop": Needs(units="sloped", hidden_layers=True),
    "none": Needs(targets="optional", hidden_layers=True),
}
