"""What is stored. Every field is written out, so a later change of defaults alters nothing."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field

from neurostep.homework.deadlines import Deadline
from neurostep.homework.roster import Enrolled
from neurostep_engine.document import Part
from neurostep_engine.exercises.grading import Cells, Graded
from neurostep_engine.exercises.questions import Exercise, Question, question_name

Title = Annotated[str, Field(min_length=1, max_length=200)]
Instructions = Annotated[str, Field(max_length=5000)]
Attempts = Annotated[int, Field(ge=1, le=100)]
Release = Literal["after_deadline", "after_attempts", "after_submitting", "held", "released"]
Answers = Annotated[dict[Annotated[str, Field(max_length=60)], Cells], Field(max_length=15_000)]


class HomeworkRules(Part):
    title: Title
    instructions: Instructions = ""
    attempts: Attempts = 3
    """The best one counts."""
    deadline: Deadline | None = None
    solutions: Release = "after_deadline"
    """When students see them. With no deadline, `after_deadline` holds them."""
    own_numbers: bool = False
    """Each student gets a variant, drawn from their id."""


class HomeworkTerms(HomeworkRules):
    roster: list[Enrolled] = []


class Submission(Part):
    receipt: str
    at: datetime
    answers: Answers
    graded: list[Graded]
    """For each exercise."""


@dataclass(frozen=True)
class Assignment:
    id: str
    key_hash: str
    salt: str
    terms: HomeworkTerms
    exercises: list[Exercise]

    @property
    def questions(self) -> dict[str, Question]:
        return {
            question_name(place, index): question
            for place, exercise in enumerate(self.exercises)
            for index, question in enumerate(exercise.questions)
        }

    @property
    def roster(self) -> dict[str, str]:
        return {student.id: student.name for student in self.terms.roster}


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    started: bool = False
    variants: list[Exercise] | None = None
    draft: dict[str, Cells] = field(default_factory=dict)
    extension: Deadline | None = None
    overrides: dict[str, float] = field(default_factory=dict)
    """Points that the teacher gave, by question."""
    submissions: list[Submission] = field(default_factory=list)
    """Those that count, oldest first."""
    set_aside: list[Submission] = field(default_factory=list)
    """Made before the teacher gave a fresh start."""
