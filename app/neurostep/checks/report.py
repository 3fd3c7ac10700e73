"""A marking, put into words."""

from neurostep.wording import Language, say
from neurostep_engine import Experiment
from neurostep_engine.document import Part
from neurostep_engine.layered.experiment import LayeredExperiment
from neurostep_engine.marking.answers import Mark, Marking, Place, Slip


class WordedSlip(Slip):
    title: str
    message: str


class CheckReport(Part):
    correct: bool
    marks: list[Mark]
    """In the order of the answers."""
    first_wrong: Place | None
    slips: list[WordedSlip]
    """Likeliest first. Empty when no known slip fits."""
    summary: str


def slip_title(name: str, language: Language) -> str:
    return say(language, f"checks.slips.{name}.title")


def word_slip(slip: Slip, language: Language) -> WordedSlip:
    text = say(language, f"checks.slips.{slip.name}.{slip.variant}")
    message = say(language, "checks.at_step", step=slip.step, text=text)
    if slip.kind == "convention":
        books = (say(language, f"checks.books.{book}") for book in slip.books)
        key = "checks.convention_of" if slip.books else "checks.convention"
        message += say(language, key, books=say(language, "checks.comma").join(books))
    return WordedSlip(**dict(slip), title=slip_title(slip.name, language), message=message)


def layer_sizes(experiment: Experiment) -> list[int]:
    layers = experiment.network.layers if isinstance(experiment, LayeredExperiment) else []
    return [layer.size for layer in layers]


def _number_at(place: Place, sizes: list[int], language: Language) -> str:
    """Its neuron and its layer are named only where there are others."""
    number = say(language, f"checks.quantities.{place.quantity}", input=(place.source or 0) + 1)
    if sizes[place.layer] > 1:
        number = say(language, "checks.of_neuron", number=number, neuron=place.neuron + 1)
    if len(sizes) > 1:
        number = say(language, "checks.in_layer", number=number, layer=place.layer + 1)
    return number


def _summary(marking: Marking, experiment: Experiment, language: Language) -> str:
    place = marking.first_wrong
    if place is None:
        return say(language, "checks.all_right" if marking.correct else "checks.right_so_far")
    number = _number_at(place, layer_sizes(experiment), language)
    where = say(language, "checks.first_wrong", step=place.step, number=number)
    return where if marking.slips else where + say(language, "checks.no_slip")


def report(marking: Marking, experiment: Experiment, language: Language) -> CheckReport:
    slips = [word_slip(slip, language) for slip in marking.slips]
    summary = _summary(marking, experiment, language)
    return CheckReport(**{**dict(marking), "slips": slips}, summary=summary)
