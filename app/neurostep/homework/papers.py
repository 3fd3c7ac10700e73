"""An exercise as a student sees it. Only a released one has its solution."""

from functools import partial
from itertools import islice

from neurostep.explanations.explain import explain
from neurostep.explanations.names import Names
from neurostep.explanations.shapes import Explanation, WorkingOptions
from neurostep.notation import SYMBOLS, Symbols
from neurostep.wording import Language
from neurostep_engine.document import Part
from neurostep_engine.exercises.grading import right_answers, working_grids
from neurostep_engine.exercises.questions import MAX_TABLE_ROWS, Exercise, Grid, grids_of, run_out
from neurostep_engine.layered.experiment import LayeredExperiment, Stop
from neurostep_engine.layered.state import Matrix
from neurostep_engine.layered.trainer import Trainer
from neurostep_engine.studies.pacing import Work, one_by_one

MAX_WORKED_STEPS = 12


class PaperSolution(Part):
    answers: dict[str, Matrix]
    """By grid id. A design has one of its many right answers, if one was found."""
    worked: list[Explanation]
    """The first steps that the questions ask about, when `worked` is asked for."""


class Paper(Exercise):
    grids: list[Grid]
    order: list[int]
    """The samples of the first steps, when they are shuffled."""
    symbols: Symbols
    matrices: list[str]
    """Each layer's letter, such as V and W."""
    solution: PaperSolution | None


def _shuffled_order(experiment: LayeredExperiment, steps: int) -> list[int]:
    records = islice(iter(Trainer(experiment).next_record, None), steps)
    return [record.sample for record in records]


def _worked(exercise: Exercise, grids: list[Grid], language: Language) -> list[Explanation]:
    steps = {grid.step for grid in working_grids(exercise, grids)} - {0}
    if exercise.asks("convergence"):
        steps |= set(range(1, run_out(exercise.experiment).step + 1))
    decimals = min(8, 1 + max(question.decimals for question in exercise.questions))
    trainer, worked = Trainer(exercise.experiment), []
    for step in sorted(steps)[:MAX_WORKED_STEPS]:
        trainer.advance(step - trainer.step)
        worked.append(explain(trainer, WorkingOptions(form="matrix", decimals=decimals), language))
    return worked


def _without_weights(experiment: LayeredExperiment) -> LayeredExperiment:
    blank = {"weights": None, "offsets": None}
    layers = [layer.model_copy(update=blank) for layer in experiment.network.layers]
    return experiment.with_settings("network", layers=layers, init="zero")


def paper_of(
    exercise: Exercise, place: int, released: bool, worked_in: Language | None = None
) -> Paper:
    experiment, grids = exercise.experiment, grids_of(exercise, place)
    names = Names(experiment, len((experiment.data.inputs or [[]])[0]))
    solution, order = None, []
    if released:
        worked = _worked(exercise, grids, worked_in) if worked_in else []
        solution = PaperSolution(answers=right_answers(exercise, grids), worked=worked)
    if experiment.learning.order == "shuffled":
        # A fixed count, or the list's length would tell where the run converges.
        endless = experiment.model_copy(update={"stop": Stop(steps=MAX_TABLE_ROWS)})
        asked = MAX_TABLE_ROWS if exercise.asks("convergence") else max(g.step for g in grids)
        order = _shuffled_order(endless, min(asked, MAX_TABLE_ROWS))
    # The teacher's own weights may be the very design that is asked for.
    only_design = all(question.ask == "design" for question in exercise.questions)
    layers = range(len(experiment.network.layers))
    return Paper(
        title=exercise.title,
        experiment=_without_weights(experiment) if only_design else experiment,
        questions=exercise.questions,
        grids=grids,
        order=order,
        symbols=SYMBOLS[experiment.textbook],
        matrices=[names.link(layer, "jk", "hi").letter for layer in layers],
        solution=solution,
    )


def papers_of(
    exercises: list[Exercise], released: bool, worked_in: Language | None = None
) -> Work[list[Paper]]:
    numbered = enumerate(exercises)
    return one_by_one([partial(paper_of, e, place, released, worked_in) for place, e in numbered])
