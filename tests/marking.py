"""Short ways to call the marker."""

from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.marking import marker
from neurostep_engine.marking.answers import Answer


def mark(experiment, answers, decimals=3):
    document = LayeredExperiment.model_validate(experiment)
    return marker.mark(document, [Answer(**answer) for answer in answers], decimals)


def answer(step, quantity, value, layer=0):
    return {"step": step, "layer": layer, "quantity": quantity, "value": value}


def names(marking):
    return [slip.name for slip in marking.slips]
