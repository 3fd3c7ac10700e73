"""An assignment and a student's work, as replies."""

from datetime import datetime

from neurostep.checks.report import report
from neurostep.homework import rules
from neurostep.homework.deadlines import Deadline, now
from neurostep.homework.papers import Paper, papers_of
from neurostep.homework.records import Answers, Assignment, HomeworkRules, Student, Submission
from neurostep.wording import Language, say
from neurostep_engine import Experiment
from neurostep_engine.document import Part
from neurostep_engine.exercises.grading import Graded, Verdicts, WrongCell
from neurostep_engine.studies.pacing import Work


class AssignmentCover(HomeworkRules):
    """What anyone with the student link may see."""

    id: str
    points: float
    has_roster: bool


class NamedSlip(Part):
    name: str
    message: str


class ExerciseFeedback(Part):
    verdicts: Verdicts
    first_wrong: WrongCell | None
    samples_right: dict[int, int]
    summary: str
    slips: list[NamedSlip]
    """Likeliest first."""


class MarkedAttempt(Part):
    receipt: str
    at: datetime
    answers: Answers
    points: dict[str, float]
    """By question, before any override."""
    total: float
    feedback: list[ExerciseFeedback]
    """For each exercise."""


class StudentWork(Part):
    assignment: AssignmentCover
    student: str
    name: str
    deadline: Deadline | None
    """With any extension."""
    closed: rules.Closed | None
    papers: list[Paper]
    draft: Answers
    attempts: list[MarkedAttempt]
    set_aside: list[MarkedAttempt]
    """Made before a fresh start. Only the teacher sees them."""
    best: str | None
    """The receipt of the attempt that counts."""
    overrides: dict[str, float]
    total: float | None


def cover_of(assignment: Assignment) -> AssignmentCover:
    terms = assignment.terms
    return AssignmentCover(
        **{name: getattr(terms, name) for name in HomeworkRules.model_fields},
        id=assignment.id,
        points=rules.total(question.points for question in assignment.questions.values()),
        has_roster=bool(terms.roster),
    )


def _feedback(
    graded: Graded, experiment: Experiment, released: bool, language: Language
) -> ExerciseFeedback:
    summary, slips = "", []
    if graded.marking and graded.marking.first_wrong:
        worded = report(graded.marking, experiment, language)
        summary = worded.summary
        for slip in worded.slips:
            name, message = slip.name, slip.message
            # To name this one is to say that the net input is 0.
            if name == "at_zero" and not released:
                name, message = "transfer", say(language, "homework.check_transfer", step=slip.step)
            slips.append(NamedSlip(name=name, message=message))
    return ExerciseFeedback(
        verdicts=graded.verdicts,
        first_wrong=graded.first_wrong,
        samples_right=graded.samples_right,
        summary=summary,
        slips=slips,
    )


def attempt_of(
    assignment: Assignment, submission: Submission, released: bool, language: Language
) -> MarkedAttempt:
    points = rules.points_of(assignment, submission)
    return MarkedAttempt(
        receipt=submission.receipt,
        at=submission.at,
        answers=submission.answers,
        points=points,
        total=rules.total(points.values()),
        feedback=[
            _feedback(graded, exercise.experiment, released, language)
            for graded, exercise in zip(submission.graded, assignment.exercises, strict=True)
        ],
    )


def work_of(
    assignment: Assignment, student: Student, released: bool, worked: bool, language: Language
) -> Work[StudentWork]:
    best, points = rules.standing(assignment, student)
    exercises = student.variants or assignment.exercises
    papers = yield from papers_of(exercises, released, language if worked else None)
    return StudentWork(
        assignment=cover_of(assignment),
        student=student.id,
        name=assignment.roster.get(student.id) or student.name,
        deadline=rules.due(assignment, student.extension),
        closed=rules.why_closed(assignment, student, now()),
        papers=papers,
        draft=student.draft,
        attempts=[attempt_of(assignment, s, released, language) for s in student.submissions],
        set_aside=[attempt_of(assignment, s, released, language) for s in student.set_aside],
        best=best.receipt if best else None,
        overrides=student.overrides,
        total=rules.total(points.values()) if points else None,
    )
