"""A marking, put into words."""

from neurostep.wording import Language, say
from neurostep_engine.document import Part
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


def _summary(marking: Marking, language: Language) -> str:
    place = marking.first_wrong
    if place is None:
        return say(language, "checks.all_right" if marking.correct else "checks.right_so_far")
    where = say(
        language,
        "checks.first_wrong",
        step=place.step,
        layer=place.layer + 1,
        neuron=place.neuron + 1,
        quantity=say(
            language, f"checks.quantities.{place.quantity}", input=(place.source or 0) + 1
        ),
    )
    return where if marking.slips else where + say(language, "checks.no_slip")


def report(marking: Marking, language: Language) -> CheckReport:
    slips = [word_slip(slip, language) for slip in marking.slips]
    return CheckReport(**{**dict(marking), "slips": slips}, summary=_summary(marking, language))
