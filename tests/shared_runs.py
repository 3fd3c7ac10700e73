"""One small experiment of each model, for tests of links and live classes."""

from experiments import xor

EVERY_MODEL = {
    "layered": xor(),
    "cell": {"model": "cell", "synapses": [{"strength": 20, "spikes": [1, 4]}]},
    "graph": {"model": "graph", "topology": {"kind": "full"}, "temperature": 1},
}
