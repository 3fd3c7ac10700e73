"""What surrounds each of the library's calls: progress, plain errors and a clean interrupt."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from neurostep.local.compiling import follow_compiles
from neurostep.local.errors import brief_traceback, worded
from neurostep.local.waiting import Wait, waiting
from neurostep.wording import Language

follow_compiles()


@contextmanager
def calling(language: Language) -> Iterator[Wait]:
    try:
        with worded(language), waiting(language) as wait:
            yield wait
    except KeyboardInterrupt as interrupt:
        # Not a subclass, since Python gives only this very class an interrupt's exit code.
        vars(interrupt)["_render_traceback_"] = partial(brief_traceback, interrupt)
        raise
