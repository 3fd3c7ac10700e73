"""The course's homework, ready to assign. Its numbers and titles are the lessons' own."""

from neurostep.lessons.loading import Lesson
from neurostep.lessons.shelf import shelf
from neurostep.wording import Language
from neurostep_engine.document import Part
from neurostep_engine.exercises.questions import Exercise, Question

_TWO_STEPS = Question(ask="table", points=6, columns=["net", "output", "signal", "weights"])
_QUESTIONS = {
    "hebb": [Question(ask="table", points=6)],
    "perceptron-rule": [Question(ask="table", points=8)],
    "delta-rule": [_TWO_STEPS],
    "widrow-hoff": [_TWO_STEPS.model_copy(update={"columns": ["net", "signal", "weights"]})],
    "design-a-line": [Question(ask="design", points=4)],
    "four-classes": [Question(ask="design", points=4)],
    "backprop-homework": [Question(ask="backprop", points=12)],
}


class CourseExercise(Part):
    exercise: Exercise
    lesson: str
    reconstructed: bool
    """Some of its numbers are a best reading of damaged lecture notes."""


def course_homework(language: Language) -> list[CourseExercise]:
    return [
        CourseExercise.model_validate(
            {
                "lesson": entry.id,
                "reconstructed": lesson.file.reconstructed,
                "exercise": {
                    "title": lesson.file.text[language].title,
                    "experiment": lesson.experiment,
                    "questions": _QUESTIONS[entry.id],
                },
            }
        )
        for entry in shelf(None)
        if entry.id in _QUESTIONS and isinstance(lesson := entry.content, Lesson)
    ]
