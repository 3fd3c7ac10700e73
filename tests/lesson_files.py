"""The course's lessons, for tests of what their texts claim."""

from functools import cache

from neurostep.lessons.loading import COURSE, load, name_parts
from neurostep_engine.timeline import Timeline

LESSON_PATHS = {name_parts(path)[1]: path for path in sorted(COURSE.glob("*.toml"))}


@cache
def lesson(lesson_id):
    return load(LESSON_PATHS[lesson_id])


def experiment_of(lesson_id, prompt=None):
    """The lesson's document, or the one that a prompt (counted from 0) runs, as a new dict."""
    found = lesson(lesson_id)
    return (found.experiment if prompt is None else found.runs[prompt]).model_dump(mode="json")


def settings_of(lesson_id, tab, prompt=None):
    file = lesson(lesson_id).file
    own = {} if prompt is None else file.prompts[prompt].run.tab_settings
    return {**file.tab_settings, **own}[tab]


def state_of(lesson_id, prompt=None, step=None):
    """The state at a step, or else at the run's end."""
    timeline = Timeline(experiment_of(lesson_id, prompt))
    return timeline.seek(timeline.end if step is None else step)


def records_of(lesson_id, prompt=None):
    """Every step's record, for a short run."""
    timeline = Timeline(experiment_of(lesson_id, prompt))
    records = []
    while timeline.machine.status == "ready":
        records.append(timeline.seek(timeline.step + 1).record)
    return records
