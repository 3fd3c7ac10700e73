"""The families of transfer functions."""

THRESHOLD_UNITS = frozenset({"step", "sign", "stochastic"})
SMOOTH_UNITS = frozenset({"sigmoid", "bipolar_sigmoid", "tanh", "softmax"})
CORNERED_UNITS = frozenset({"step", "sign", "ramp", "bipolar_ramp", "relu", "leaky_relu"})
# The outputs that a unit can reach or approach; absent where a side is unbounded.
OUTPUT_RANGE = {
    **dict.fromkeys(("step", "sigmoid", "ramp", "stochastic", "softmax"), (0.0, 1.0)),
    **dict.fromkeys(("sign", "bipolar_sigmoid", "bipolar_ramp", "tanh"), (-1.0, 1.0)),
}
