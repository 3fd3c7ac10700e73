"""Who may still submit, what their work is worth, and when they see the solution."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from neurostep.homework.deadlines import Deadline, latest
from neurostep.homework.records import Assignment, Student, Submission

Closed = Literal["past_deadline", "no_attempts_left"]


def due(assignment: Assignment, *extensions: Deadline | None) -> Deadline | None:
    """An extension can only make a deadline later."""
    deadline = assignment.terms.deadline
    return deadline and latest(deadline, *extensions)


def _passed(deadline: Deadline | None, moment: datetime) -> bool:
    return deadline is not None and moment > deadline.at


def why_closed(assignment: Assignment, student: Student, moment: datetime) -> Closed | None:
    if _passed(due(assignment, student.extension), moment):
        return "past_deadline"
    return "no_attempts_left" if len(student.submissions) >= assignment.terms.attempts else None


def points_of(assignment: Assignment, submission: Submission) -> dict[str, float]:
    """By question, as the marker gave them."""
    credits = (credit for graded in submission.graded for credit in graded.credits)
    pairs = zip(assignment.questions.items(), credits, strict=True)
    return {name: round(question.points * credit, 2) for (name, question), credit in pairs}


def total(points: Iterable[float]) -> float:
    return round(sum(points), 2)


def standing(
    assignment: Assignment, student: Student
) -> tuple[Submission | None, dict[str, float]]:
    """The attempt that counts, and its points by question, with the teacher's overrides."""

    def points(submission: Submission) -> dict[str, float]:
        return points_of(assignment, submission) | student.overrides

    best = max(student.submissions, key=lambda s: total(points(s).values()), default=None)
    return best, points(best) if best else student.overrides


def is_released(
    assignment: Assignment, student: Student, extensions: list[Deadline], moment: datetime
) -> bool:
    """Where all share the same numbers, a deadline's release waits for everyone's extensions."""
    terms = assignment.terms
    if terms.solutions in ("held", "released"):
        return terms.solutions == "released"
    waited_for = [student.extension] if terms.own_numbers else extensions
    if _passed(due(assignment, *waited_for), moment):
        return True
    if terms.solutions == "after_attempts":
        graded = (submission.graded for submission in student.submissions)
        perfect = any(all(min(each.credits) == 1 for each in attempt) for attempt in graded)
        return perfect or len(student.submissions) >= terms.attempts
    return terms.solutions == "after_submitting" and bool(student.submissions)
